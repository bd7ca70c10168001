#include "sketch.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <sstream>
#include <string_view>

namespace sandbox::svg {
namespace {

using retinue::Ink;

constexpr float units_per_metre = 20;
constexpr int page_width = 900;

std::string polygon(const std::vector<Vec2>& corners) {
    std::string data;
    for (const Vec2 corner : corners) {
        data += (data.empty() ? "M" : " ") + units(corner);
    }
    return data + "z";
}

std::vector<Vec2> corners_of(const Level& level, const Block& block) {
    const Vec2 low = block.centre - block.size / 2;
    const Vec2 high = block.centre + block.size / 2;
    return {level.to_world(low), level.to_world({high.x, low.y}), level.to_world(high),
            level.to_world({low.x, high.y})};
}

std::string style_of(std::size_t layer) {
    if (layer < layer_of(Ink::ground)) {
        // The thin stroke hides the seams between neighbouring blocks.
        const std::string colour = hex(colour_of(layer == 0 ? Obstacle::pit : Obstacle::wall));
        return "fill='" + colour + "' stroke='" + colour + "' stroke-width='.5'";
    }
    const auto ink = static_cast<Ink>(layer - layer_of(Ink::ground));
    const std::string colour = hex(colour_of(ink));
    switch (ink) {
        case Ink::ground: return "fill='" + colour + "' stroke='" + colour + "' stroke-width='2'";
        case Ink::footprint: return "stroke='" + colour + "' stroke-width='3.5'";
        case Ink::slot: return "stroke='" + colour + "' stroke-width='6'";
        default: return "stroke='" + colour + "' stroke-width='.9'";
    }
}

const char* name_of(Ink ink) {
    if (ink > Ink::leader) {
        return describe(static_cast<retinue::Mode>(static_cast<int>(ink) - static_cast<int>(Ink::follower_slot)));
    }
    switch (ink) {
        case Ink::leader: return "leader";
        case Ink::ground: return "proved ground";
        case Ink::footprint: return "footprint";
        case Ink::shortcut: return "shortcut";
        case Ink::blocked_way: return "blocked way";
        default: return "";
    }
}

/// How many bytes the character at the start of `text` takes, or 0 if it is not UTF-8 that XML allows.
std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        return lead >= ' ' ? 1 : 0;
    }
    if (size == 1 || size > std::min<std::size_t>(4, text.size())) {
        return 0;
    }
    std::uint32_t code = lead & (0x7FU >> size);
    for (const char next : text.substr(1, size - 1)) {
        if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80U) {
            return 0;
        }
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 3> least{0x80, 0x800, 0x10000};
    const bool allowed = code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code > 0xFFFF && code <= 0x10FFFF);
    return allowed && code >= least.at(size - 2) ? size : 0;
}

}  // namespace

std::string units(float metres) { return std::to_string(std::lround(metres * units_per_metre)); }
std::string units(Vec2 p) { return units(p.x) + ' ' + units(p.y); }

std::string hex(Colour colour) {
    std::array<char, 10> text{};
    std::snprintf(text.data(), text.size(), "#%06x", static_cast<unsigned>(colour));
    return text.data();
}

std::string escaped(const std::string& text) {
    std::string result;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t size = character_size(rest);
        if (rest[0] == '&' || rest[0] == '<' || rest[0] == '>') {
            result += "&#" + std::to_string(rest[0]) + ";";
        } else {
            result += size > 0 ? rest.substr(0, size) : "?";
        }
        rest.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return result;
}

Sketch::Sketch(const Scene& scene) {
    for (const Block& block : scene.world.level.obstacles()) {
        layers[block.kind == Obstacle::pit ? 0 : 1].push_back(polygon(corners_of(scene.world.level, block)));
    }
    retinue::draw(scene.squad, *this);
}

void Sketch::line(Vec2 from, Vec2 to, Ink ink) {
    if (ink != Ink::ground) {
        layers[layer_of(ink)].push_back("M" + units(from) + " " + units(to));
        return;
    }
    // Proved ground arrives as the four edges of each box.
    outline_.push_back(from);
    if (outline_.size() == 4) {
        layers[layer_of(ink)].push_back(polygon(outline_));
        outline_.clear();
    }
}

void Sketch::point(Vec2 at, float radius, Ink ink) {
    if (ink >= Ink::leader) {
        bodies.push_back({at, radius, ink});
    } else {
        layers[layer_of(ink)].push_back("M" + units(at) + "h0");
    }
}

void Page::Bounds::include(Vec2 p, float margin) {
    low = {std::min(low.x, p.x - margin), std::min(low.y, p.y - margin)};
    high = {std::max(high.x, p.x + margin), std::max(high.y, p.y + margin)};
}

Page::Page(const Level& level) {
    const Vec2 size{static_cast<float>(level.width()), static_cast<float>(level.height())};
    const std::vector<Vec2> corners = corners_of(level, {(size - Vec2{1, 1}) / 2, size});
    floor_ = polygon(corners);
    for (const Vec2 corner : corners) {
        level_.include(corner, 0.4F);
    }
}

void Page::include(const Disc& body) {
    visited_.include(body.position, 10);
    if (std::find(body_inks_.begin(), body_inks_.end(), body.ink) == body_inks_.end()) {
        body_inks_.insert(std::upper_bound(body_inks_.begin(), body_inks_.end(), body.ink), body.ink);
    }
}

std::string Page::key(const std::array<std::string, layer_count>& layers, int top) const {
    std::vector<Ink> inks = body_inks_;
    for (const Ink ink : {Ink::footprint, Ink::shortcut, Ink::blocked_way, Ink::ground}) {
        if (!layers[layer_of(ink)].empty()) {
            inks.push_back(ink);
        }
    }
    std::string result;
    int x = 12;
    int y = top;
    for (const Ink ink : inks) {
        const std::string name = name_of(ink) + std::string(ink > Ink::leader ? " mode" : "");
        const int width = 38 + 7 * static_cast<int>(name.size());
        if (x + width > page_width) {
            x = 12;
            y += 20;
        }
        const char* mark = ink >= Ink::leader ? "d='M7 -5h0' stroke-width='13'" : "d='M0 -5h14' stroke-width='2'";
        mark = ink == Ink::footprint ? "d='M7 -5h0' stroke-width='5'" : mark;
        mark = ink == Ink::ground ? "d='M0 -5h14' stroke-width='13' stroke-linecap='butt'" : mark;
        result += "<g transform='translate(" + std::to_string(x) + " " + std::to_string(y) + ")'><path " + mark +
                  " stroke='" + hex(colour_of(ink)) + "'/><text x='20'>" + name + "</text></g>\n";
        x += width;
    }
    return result;
}

std::string Page::document(const std::array<std::string, layer_count>& layers, const std::string& top,
                           const std::string& caption) const {
    Bounds view = level_;
    if (distance(level_.low, level_.high) > 50 && !body_inks_.empty()) {
        view = {{std::max(view.low.x, visited_.low.x), std::max(view.low.y, visited_.low.y)},
                {std::min(view.high.x, visited_.high.x), std::min(view.high.y, visited_.high.y)}};
    }
    const Vec2 size = view.high - view.low;
    const auto height = static_cast<int>(page_width * std::min(size.y / size.x, 1.0F));
    const float scale = std::min(page_width / size.x, page_width / size.y) / units_per_metre;

    std::ostringstream text;
    text << "<svg xmlns='http://www.w3.org/2000/svg' width='" << page_width << "' viewBox='0 0 " << page_width << ' '
         << height + 72 << "' font-family='sans-serif' font-size='14' stroke-linecap='round' fill='" << hex(text_colour)
         << "'>\n<title>" << escaped(caption) << "</title>\n";
    text << "<rect width='100%' height='" << height << "' fill='" << hex(colour_of(Obstacle::wall)) << "'/>\n";
    text << "<g transform='translate(" << page_width / 2 << ' ' << height / 2 << ") scale(" << scale << ") translate("
         << units(lerp(view.low, view.high, 0.5F) * -1) << ")'>\n";
    text << "<path fill='" << hex(floor_colour) << "' d='" << floor_ << "'/>\n";
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        if (!layers[layer].empty()) {
            text << "<g " << style_of(layer) << ">\n" << layers[layer] << "</g>\n";
        }
    }
    text << top << "</g>\n<rect y='" << height << "' width='100%' height='100%' fill='#fff'/>\n";
    text << "<text x='12' y='" << height + 22 << "'>" << escaped(caption) << "</text>\n";
    text << key(layers, height + 44) << "</svg>\n";
    return text.str();
}

}  // namespace sandbox::svg
