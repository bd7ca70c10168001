// Pictures of a scene, drawn through the library's debug canvas. y points down, as in a level's rows.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sketch.hpp"

namespace sandbox {

enum class Detail : std::uint8_t {
    map,         ///< bodies, proved ground, the trail, footprints and shortcuts
    slots,       ///< also each follower's slot and target
    everything,  ///< also this tick's casts and each follower's reason
};

/// The scene as it is now, as an SVG document.
std::string still(const Scene& scene, const std::string& caption, Detail detail = Detail::slots);

/// A looping SVG animation at `Detail::map`, with no script in it. It is framed on where the bodies have been.
class Replay {
  public:
    /// Call after every step; it keeps ten frames a second.
    void record(const Scene& scene);

    /// Throws std::logic_error if nothing was recorded.
    std::string document(const std::string& caption) const;

  private:
    /// The first frame in which something is seen, and the first in which it is gone.
    using Spell = std::pair<int, int>;

    /// Each shape's path data, and when it is seen.
    using Layer = std::map<std::string, std::vector<Spell>>;

    std::string animate(const Layer& layer) const;
    std::string animate(std::vector<svg::Disc> track) const;

    std::optional<svg::Page> page_;
    std::array<Layer, svg::layer_count> layers_;
    /// The leader's, then each follower's in the order drawn. A radius of zero means that it is absent.
    std::vector<std::vector<svg::Disc>> tracks_;
    int frames_ = 0;
    float start_ = 0;
};

/// Throws std::runtime_error with the path and the cause.
void write_file(const std::string& path, const std::string& text);

}  // namespace sandbox
