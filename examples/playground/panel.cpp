#include "panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <concepts>
#include <cstdio>
#include <optional>
#include <string>
#include <type_traits>

namespace playground {
namespace {

template <class E>
concept Enum = std::is_enum_v<E>;

/// One radio button for each enumerator, four to a row.
template <Enum E, std::size_t count>
bool choose(E& value, const std::array<const char*, count>& names) {
    const E before = value;
    for (std::size_t i = 0; i < count; ++i) {
        if (i % 4 != 0) {
            ImGui::SameLine(78 * static_cast<float>(i % 4) + 8);
        }
        value = ImGui::RadioButton(names[i], value == static_cast<E>(i)) ? static_cast<E>(i) : value;
    }
    return value != before;
}

template <Enum E>
bool tick_box(const char* label, E& value, E ticked, E clear) {
    bool is_ticked = value == ticked;
    const bool changed = ImGui::Checkbox(label, &is_ticked);
    value = is_ticked ? ticked : clear;
    return changed;
}

bool slide(const char* label, float& value, float low, float high, const char* format) {
    return ImGui::SliderFloat(label, &value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
}

/// For a setting that, until it is moved, shows what the library `derived`.
bool slide(const char* label, std::optional<float>& value, float derived, float low, float high, const char* format) {
    const bool changed = slide(label, derived, low, high, format);
    value = changed ? derived : value;
    return changed;
}

void graph(const char* label, const History& history, float top) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "mean %.1f, most %.0f", static_cast<double>(history.mean()),
                  static_cast<double>(history.most()));
    ImGui::PlotHistogram(label, history.data(), History::length, static_cast<int>(history.oldest()), text.data(), 0,
                         1.8F * top, {0, 36});
}

void show_cost(const Party& party) {
    ImGui::PushID(party.name);
    graph((party.name + std::string("\ncasts per tick")).c_str(), party.casts,
          static_cast<float>(party.scene.squad.config().casts_per_update));
    graph((party.name + std::string("\nµs per tick")).c_str(), party.microseconds,
          std::max(party.microseconds.most(), 1.0F));
    ImGui::PopID();
}

}  // namespace

void Panel::show() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("Retinue", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushItemWidth(170);
    show_tools();
    ImGui::Separator();
    show_squad();
    if (ImGui::BeginTabBar("settings")) {
        for (Party& party : game_.parties) {
            if (ImGui::BeginTabItem((party.name + std::string(" settings")).c_str())) {
                show_settings(party);
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
    }
    ImGui::Separator();
    for (const Party& party : game_.parties) {
        show_cost(party);
    }
    ImGui::Separator();
    show_level();
    ImGui::PopItemWidth();
    ImGui::End();

    if (!game_.notice.empty()) {
        ImGui::SetNextWindowPos({panel_width + 10, ImGui::GetIO().DisplaySize.y - 10}, ImGuiCond_Always, {0, 1});
        ImGui::Begin("notice", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                         ImGuiWindowFlags_NoFocusOnAppearing);
        ImGui::TextColored({1, 0.8F, 0.3F, 1}, "%s", game_.notice.c_str());
        ImGui::End();
    }
}

void Panel::show_tools() {
    ImGui::TextUnformatted("Lead with WASD, arrows or the right button.");
    choose(controls_.tool, tool_names);
    ImGui::Separator();
    choose(view_.showing, std::array{"default", "classic", "side by side (C)"});
    for (std::size_t i = 0; i < layer_names.size(); ++i) {
        ImGui::Checkbox(layer_names[i], &view_.layers[i]);
        if (i % 4 != 3) {
            ImGui::SameLine(78 * static_cast<float>(i % 4 + 1) + 8);
        }
    }
    ImGui::SameLine(164);
    ImGui::Checkbox("paused (space)", &controls_.paused);
}

void Panel::show_squad() {
    if (ImGui::Button("add 10 (N)")) {
        game_.add_followers(10);
    }
    ImGui::SameLine();
    if (ImGui::Button("remove one")) {
        game_.remove_follower();
    }
    ImGui::SameLine();
    if (ImGui::Button("regroup (R)")) {
        game_.regroup();
    }
    if (ImGui::BeginCombo("formation (F)", describe(game_.formation()), ImGuiComboFlags_HeightLarge)) {
        for (int value = 0; value <= static_cast<int>(retinue::Formation::none); ++value) {
            const auto formation = static_cast<retinue::Formation>(value);
            if (ImGui::Selectable(describe(formation), formation == game_.formation())) {
                game_.set_formation(formation);
            }
        }
        ImGui::EndCombo();
    }
    slide("leader's speed", game_.leader_speed, 0.5F, 10, "%.1f m/s");
}

void Panel::show_settings(Party& party) {
    Config config = party.scene.squad.config();
    const retinue::Tuning<float> derived(config);
    auto casts = static_cast<int>(config.casts_per_update);
    auto shortcuts = static_cast<int>(config.shortcuts);
    bool changed = ImGui::SliderInt("casts_per_update", &casts, 0, 32, "%d", ImGuiSliderFlags_AlwaysClamp);
    changed |= slide("max_speed", config.max_speed, 1, 12, "%.1f m/s");
    changed |= slide("max_acceleration", config.max_acceleration, derived.max_acceleration, 2, 100, "%.3g m/s²");
    changed |= slide("slot_spacing", config.slot_spacing, derived.slot_spacing, 0.5F, 3, "%.2f m");
    changed |= slide("follow_distance", config.follow_distance, derived.follow_distance, 0.6F, 6, "%.2f m");
    changed |= slide("response_time", config.response_time, 0, 0.5F, "%.2f s");
    changed |= slide("decision_interval", config.decision_interval, 0, 0.5F, "%.2f s");
    changed |= slide("stuck_time", config.stuck_time, 0.05F, 2, "%.2f s");
    changed |= slide("lost_time", config.lost_time, 0.5F, 20, "%.1f s");
    changed |= ImGui::Combo("shortcuts", &shortcuts, "worthwhile\0oldest_first\0newest_first\0off\0");
    changed |= tick_box("separation", config.separation, retinue::Separation::on, retinue::Separation::off);
    ImGui::SameLine(164);
    changed |= tick_box("rigid slots", config.placement, retinue::Placement::rigid, retinue::Placement::flowing);
    config.casts_per_update = static_cast<std::uint32_t>(casts);
    config.shortcuts = static_cast<retinue::Shortcuts>(shortcuts);
    if (const retinue::ConfigError error = changed ? party.configure(config) : retinue::ConfigError{}) {
        game_.notice = std::string(error.field) + " " + error.reason;
    }
}

void Panel::show_level() {
    tick_box("warp lost followers to the leader", game_.rescue, Rescue::accept, Rescue::refuse);
    tick_box("tell squads when the level changes", game_.edits, Edits::announced, Edits::silent);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##map", "path of a .map, then Enter", path_.data(), path_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        controls_.open(path_.data());
    }
}

}  // namespace playground
