#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <initializer_list>
#include <limits>
#include <retinue/core/result.hpp>
#include <retinue/core/tuning.hpp>
#include <retinue/core/validate.hpp>
#include <retinue/follow/state.hpp>
#include <retinue/squad/events.hpp>
#include <set>
#include <string_view>

namespace {

using namespace retinue;

template <Real S, std::copyable Field>
void check_field(std::string_view name, Field Config<S>::* field,
                 std::initializer_list<std::type_identity_t<Field>> accepted,
                 std::initializer_list<std::type_identity_t<Field>> refused) {
    CAPTURE(name);
    Config<S> config;
    for (const Field& value : accepted) {
        config.*field = value;
        CHECK_FALSE(validate(config));
    }
    for (const Field& value : refused) {
        config.*field = value;
        CHECK(validate(config).field == name);
        CHECK_FALSE(std::string_view(validate(config).reason).empty());
    }
}

template <Real S, std::constructible_from<S> Field>
void check_range(std::string_view name, Field Config<S>::* field, double least, double most) {
    using Limits = std::numeric_limits<S>;
    check_field(name, field, {S(least), S(most)},
                {S(least > 0 ? least / 2 : -1e-3), S(most * 1.01), S(-1), Limits::quiet_NaN(), Limits::infinity()});
}

template <class Enum>
    requires std::is_enum_v<Enum>
Enum after(Enum value) {
    return static_cast<Enum>(static_cast<int>(value) + 1);
}

template <class Enum>
    requires std::is_enum_v<Enum>
void check_descriptions(Enum last) {
    std::set<std::string_view> texts{"", describe(after(last))};
    for (Enum value{}; value <= last; value = after(value)) {
        CAPTURE(value);
        CHECK(texts.insert(describe(value)).second);
    }
}

}  // namespace

TEMPLATE_TEST_CASE("Each config field is refused by name outside its range", "[core]", float, double) {
    using C = Config<TestType>;
    CHECK_FALSE(validate(C{}));
    CHECK_FALSE(validate(C::classic()));

    check_range("radius", &C::radius, 1e-6, 1e9);
    check_range("max_speed", &C::max_speed, 1e-6, 1e9);
    check_range("slot_spacing", &C::slot_spacing, 1e-6, 1e9);
    check_range("follow_distance", &C::follow_distance, 1e-6, 1e9);
    check_range("floor_gap", &C::floor_gap, 1e-6, 1e9);
    check_range("teleport_distance", &C::teleport_distance, 1e-6, 1e9);
    check_range("footprint_spacing", &C::footprint_spacing, 1e-6, 1e9);
    check_range("join_range", &C::join_range, 1e-6, 1e9);
    check_range("return_range", &C::return_range, 1e-6, 1e9);
    check_range("shortcut_radius", &C::shortcut_radius, 0, 1e9);
    check_range("max_acceleration", &C::max_acceleration, 1e-6, 1e12);
    check_range("response_time", &C::response_time, 0, 1);
    check_range("decision_interval", &C::decision_interval, 0, 1);
    check_range("target_offset", &C::target_offset, 0, 1);
    check_range("way_curve", &C::way_curve, 0, 1);
    check_range("stuck_time", &C::stuck_time, 0.001, 1e6);
    check_range("lost_time", &C::lost_time, 0.001, 1e6);
    check_range("recheck_time", &C::recheck_time, 0.001, 1e6);
    check_range("answer_timeout", &C::answer_timeout, 0.001, 1e6);
    check_range("footprint_interval", &C::footprint_interval, 0, 1e6);
    check_range("search_interval", &C::search_interval, 0, 1e6);

    check_field("max_followers", &C::max_followers, {1, follower_limit}, {0, follower_limit + 1});
    check_field("casts_per_update", &C::casts_per_update, {0, cast_limit}, {cast_limit + 1});
    check_field("max_footprints", &C::max_footprints, {3U, footprint_limit}, {0U, 2U, footprint_limit + 1});
    check_field("casts_per_source", &C::casts_per_source, {1, 0xFFFFFFFF}, {0});

    check_field("up", &C::up, {Axis::x, Axis::z}, {after(Axis::z)});
    check_field("formation", &C::formation, {Formation::none}, {after(Formation::none)});
    check_field("placement", &C::placement, {Placement::rigid}, {after(Placement::rigid)});
    check_field("separation", &C::separation, {Separation::off}, {after(Separation::off)});
    check_field("footing", &C::footing, {Footing::assumed}, {after(Footing::assumed)});
    check_field("shortcuts", &C::shortcuts, {Shortcuts::off}, {after(Shortcuts::off)});
}

TEST_CASE("Lengths left empty scale with the radius, and one that is set stays", "[core]") {
    using T = Tuning<double>;
    Config<double> config;
    const T small(config);
    config.radius *= 128;
    const T large(config);
    for (const auto length :
         {&T::slack, &T::slot_spacing, &T::follow_distance, &T::floor_gap, &T::teleport_distance, &T::footprint_spacing,
          &T::shortcut_radius, &T::join_range, &T::return_range, &T::cast_range, &T::link_cost, &T::blocked_cost}) {
        CHECK(large.*length == 128 * small.*length);
    }
    config.slot_spacing = 7;
    CHECK(T(config).slot_spacing == 7);
}

TEST_CASE("Every enumerator has a description of its own", "[core]") {
    check_descriptions(Result::more_events);
    check_descriptions(Formation::none);
    check_descriptions(Mode::lost);
    check_descriptions(Reason::teleported);
    check_descriptions(EventKind::warp_requested);
}
