// One moment of a scene as SVG path data, and the page that holds it. Shared by stills and replays.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "palette.hpp"
#include "scene.hpp"

namespace sandbox::svg {

struct Disc {
    Vec2 position;
    float radius = 0;
    retinue::Ink ink = retinue::Ink::leader;
};

struct Label {
    Vec2 position;
    std::string text;
};

/// Pits, walls, and then one for each ink that is not a body's.
inline constexpr std::size_t layer_count = 2 + static_cast<std::size_t>(retinue::Ink::leader);

constexpr std::size_t layer_of(retinue::Ink ink) { return 2 + static_cast<std::size_t>(ink); }

/// A `retinue::Canvas` that keeps what it is given.
class Sketch {
  public:
    explicit Sketch(const Scene& scene);

    void line(Vec2 from, Vec2 to, retinue::Ink ink);
    void point(Vec2 at, float radius, retinue::Ink ink);
    void label(Vec2 at, const char* text, retinue::Ink /*ink*/) { labels.push_back({at, text}); }

    /// Each layer's shapes, as path data.
    std::array<std::vector<std::string>, layer_count> layers;
    /// The followers, then the leader.
    std::vector<Disc> bodies;
    std::vector<Label> labels;

  private:
    std::vector<Vec2> outline_;
};

/// Lays out the view, the layers, a caption and a key.
class Page {
  public:
    explicit Page(const Level& level);

    /// Widens the view to take in a body. A small level is shown whole.
    void include(const Disc& body);

    /// `layers` holds each layer's elements, and `top` whatever goes over them.
    std::string document(const std::array<std::string, layer_count>& layers, const std::string& top,
                         const std::string& caption) const;

  private:
    struct Bounds {
        Vec2 low{unreachable, unreachable};
        Vec2 high{-unreachable, -unreachable};

        void include(Vec2 p, float margin);
    };

    std::string key(const std::array<std::string, layer_count>& layers, int top) const;

    std::string floor_;
    Bounds level_;
    Bounds visited_;
    std::vector<retinue::Ink> body_inks_;
};

/// A length in the picture's unit, which is 5 cm so that whole numbers are exact enough.
std::string units(float metres);
std::string units(Vec2 p);
std::string hex(Colour colour);

/// Text that stays text in an element, whatever bytes it holds.
std::string escaped(const std::string& text);

}  // namespace sandbox::svg
