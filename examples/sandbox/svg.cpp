#include "svg.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace sandbox {
namespace {

using retinue::Ink;

constexpr int frames_per_second = 10;
/// The trail and the level change slowly, so they are kept for only one frame in this many.
constexpr int frames_per_backdrop = 2;

bool shows(Detail detail, std::size_t layer) {
    const Ink last = detail == Detail::map ? Ink::footprint : Ink::target;
    return detail == Detail::everything || layer <= svg::layer_of(last);
}

std::string looping(int frames) {
    return " dur='" + std::to_string(frames * (1000 / frames_per_second)) + "ms' repeatCount='indefinite'/>";
}

/// An attribute that takes each value from a frame on.
using Changes = std::map<int, std::string>;

std::string switching(const std::string& attribute, const Changes& changes, int frames) {
    std::string values;
    std::string times;
    std::string latest;
    for (const auto& [frame, value] : changes) {
        if (frame < frames && value != latest) {
            std::array<char, 16> share{};
            std::snprintf(share.data(), share.size(), "%.4g", static_cast<double>(frame) / frames);
            values += (frame > 0 ? ";" : "") + value;
            times += (frame > 0 ? ";" : "") + std::string(share.data());
            latest = value;
        }
    }
    return values == latest ? ""
                            : "<animate attributeName='" + attribute + "' calcMode='discrete' values='" + values +
                                  "' keyTimes='" + times + "'" + looping(frames);
}

std::string circle(const svg::Disc& body, const std::string& animations = "") {
    return "<circle cx='" + svg::units(body.position.x) + "' cy='" + svg::units(body.position.y) + "' r='" +
           svg::units(body.radius) + "' fill='" + svg::hex(colour_of(body.ink)) + "' stroke='#fff' stroke-width='.8'>" +
           animations + "</circle>\n";
}

}  // namespace

std::string still(const Scene& scene, const std::string& caption, Detail detail) {
    const svg::Sketch sketch(scene);
    std::array<std::string, svg::layer_count> layers;
    for (std::size_t layer = 0; layer < layers.size() && shows(detail, layer); ++layer) {
        std::string data;
        for (const std::string& shape : sketch.layers[layer]) {
            data += shape;
        }
        layers[layer] = data.empty() ? "" : "<path d='" + data + "'/>\n";
    }
    svg::Page page(scene.world.level);
    std::string top;
    for (const svg::Disc& body : sketch.bodies) {
        page.include(body);
        top += circle(body);
    }
    for (const svg::Label& label : detail == Detail::everything ? sketch.labels : std::vector<svg::Label>{}) {
        top += "<text font-size='7' x='" + svg::units(label.position.x + 0.4F) + "' y='" +
               svg::units(label.position.y) + "'>" + svg::escaped(label.text) + "</text>\n";
    }
    return page.document(layers, top, caption);
}

void Replay::record(const Scene& scene) {
    if (!page_) {
        page_.emplace(scene.world.level);
        start_ = scene.time();
    }
    while ((scene.time() - start_) * frames_per_second + 0.01F >= static_cast<float>(frames_)) {
        const svg::Sketch sketch(scene);
        tracks_.resize(std::max(tracks_.size(), sketch.bodies.size()));
        for (std::size_t i = 0; i < sketch.bodies.size(); ++i) {
            const svg::Disc& body = sketch.bodies[i];
            std::vector<svg::Disc>& track = tracks_[(i + 1) % sketch.bodies.size()];
            track.resize(static_cast<std::size_t>(frames_), {body.position, 0, body.ink});
            track.push_back(body);
            page_->include(body);
        }
        for (std::size_t layer = 0; frames_ % frames_per_backdrop == 0 && shows(Detail::map, layer); ++layer) {
            for (const std::string& shape : sketch.layers[layer]) {
                std::vector<Spell>& spells = layers_[layer][shape];
                if (spells.empty() || spells.back().second < frames_) {
                    spells.emplace_back(frames_, frames_);
                }
                spells.back().second = frames_ + frames_per_backdrop;
            }
        }
        ++frames_;
    }
}

/// Shapes that come and go together share one element.
std::string Replay::animate(const Layer& layer) const {
    std::map<Spell, std::string> together;
    for (const auto& [shape, spells] : layer) {
        for (const auto& [first, end] : spells) {
            together[{first, std::min(end, frames_)}] += shape;
        }
    }
    std::string text;
    for (const auto& [spell, data] : together) {
        Changes opacity{{0, "0"}, {spell.second, "0"}};
        opacity[spell.first] = "1";
        text += "<path d='" + data + "' opacity='" + opacity[0] + "'>" + switching("opacity", opacity, frames_) +
                "</path>\n";
    }
    return text;
}

std::string Replay::animate(std::vector<svg::Disc> track) const {
    const svg::Disc start = track.front();
    const svg::Disc last = track.back();
    track.resize(static_cast<std::size_t>(frames_), {last.position, 0, last.ink});
    std::string text = "<animateTransform attributeName='transform' values='";
    Changes fill;
    Changes radius;
    int frame = 0;
    for (const svg::Disc& seen : track) {
        text += svg::units(seen.position - start.position) + ";";
        fill[frame] = svg::hex(colour_of(seen.ink));
        radius[frame++] = svg::units(seen.radius);
    }
    text += svg::units(last.position - start.position) + "'" + looping(frames_);
    return circle(start, text + switching("fill", fill, frames_) + switching("r", radius, frames_));
}

std::string Replay::document(const std::string& caption) const {
    if (!page_) {
        throw std::logic_error("the replay is empty");
    }
    std::array<std::string, svg::layer_count> layers;
    std::transform(layers_.begin(), layers_.end(), layers.begin(), [&](const Layer& layer) { return animate(layer); });
    std::string top;
    // The leader's track is the first, and is drawn last so that it is on top.
    for (std::size_t i = 1; i <= tracks_.size(); ++i) {
        top += animate(tracks_[i % tracks_.size()]);
    }
    return page_->document(layers, top, caption);
}

void write_file(const std::string& path, const std::string& text) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush)) {
        throw std::runtime_error(path + ": cannot be written: " + std::strerror(errno));
    }
}

}  // namespace sandbox
