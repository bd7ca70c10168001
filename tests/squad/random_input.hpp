// Random arguments for a squad's calls, from the everyday to the absurd.
#pragma once

#include <glm/vec3.hpp>
#include <initializer_list>
#include <limits>
#include <retinue/core/config.hpp>
#include <sandbox/random.hpp>

namespace testing {

enum class Temper : std::uint8_t {
    sane,      ///< Values that a game would give.
    careless,  ///< Also NaN, infinities and other values that are refused.
    extreme,   ///< Also the largest and smallest values that are accepted.
};

class RandomInput : public sandbox::Random {
  public:
    using Scalar = float;
    using Vec = glm::vec<3, Scalar>;
    using Config = retinue::Config<Scalar>;

    RandomInput(sandbox::Seed seed, Temper temper) : Random(seed), temper_(temper) {}

    template <std::copyable T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    std::uint32_t up_to(std::uint32_t most) { return static_cast<std::uint32_t>(below(static_cast<int>(most) + 1)); }

    /// `usual`, or now and then whatever the temper allows.
    Scalar number(Scalar usual) {
        using Limits = std::numeric_limits<Scalar>;
        if (temper_ == Temper::sane || !chance(0.02F)) {
            return usual;
        }
        if (temper_ == Temper::extreme && chance(0.6F)) {
            return pick<Scalar>({Limits::denorm_min(), 1e-20F, 2e-9F, 2e-6F, 1e4F, -1e7F, 1e9F, 9e11F, -9e11F});
        }
        return pick<Scalar>({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::max()});
    }

    /// A level vector, with y up.
    Vec step(float reach) {
        const sandbox::Vec2 flat = in_disc(reach);
        return {flat.x, 0, flat.y};
    }

    Vec spoiled(Vec usual) {
        Scalar& coordinate = usual[below(3)];
        coordinate = number(coordinate);
        return usual;
    }

    /// A valid config with the capacities of `base`.
    Config config_like(const Config& base) {
        using namespace retinue;
        Config c = chance(0.25F) ? Config::classic() : Config{};
        c.max_followers = base.max_followers;
        c.max_footprints = base.max_footprints;
        c.casts_per_update = pick<std::uint32_t>({0, 1, 2, 8, 8, 8, 8, 50});
        c.formation = static_cast<Formation>(up_to(static_cast<std::uint32_t>(Formation::none)));
        vary(c.placement, {Placement::flowing, Placement::rigid});
        vary(c.separation, {Separation::on, Separation::off});
        vary(c.footing, {Footing::proved, Footing::assumed});
        vary(c.shortcuts, {Shortcuts::worthwhile, Shortcuts::oldest_first, Shortcuts::newest_first, Shortcuts::off});
        vary(c.casts_per_source, {1U, 2U, 0xFFFFFFFFU});
        vary(c.radius, 0.1F, 0.5F, 1e-6F, 1e9F);
        vary(c.max_speed, 1, 12, 1e-6F, 1e9F);
        for (std::optional<Scalar>* length : {&c.slot_spacing, &c.follow_distance, &c.floor_gap, &c.teleport_distance,
                                              &c.footprint_spacing, &c.join_range, &c.return_range}) {
            vary(*length, 0.3F, 4, 1e-6F, 1e9F);
        }
        vary(c.max_acceleration, 5, 100, 1e-6F, 1e12F);
        vary(c.shortcut_radius, 0, 0.6F, 0, 1e9F);
        for (Scalar* share : {&c.response_time, &c.decision_interval, &c.target_offset, &c.way_curve}) {
            vary(*share, 0, 0.5F, 0, 1);
        }
        for (Scalar* time : {&c.stuck_time, &c.lost_time, &c.recheck_time, &c.answer_timeout}) {
            vary(*time, 0.05F, 1, 0.001F, 1e6F);
        }
        vary(c.footprint_interval, 0, 0.3F, 0, 1e6F);
        vary(c.search_interval, 0, 0.3F, 0, 1e6F);
        return c;
    }

  private:
    template <std::copyable T>
    void vary(T& setting, std::initializer_list<T> choices) {
        setting = chance(0.25F) ? pick(choices) : setting;
    }

    template <std::constructible_from<Scalar> Setting>
    void vary(Setting& setting, float low, float high, Scalar least, Scalar most) {
        if (chance(0.25F)) {
            setting = temper_ == Temper::extreme && chance(0.4F) ? pick({least, most}) : Scalar{between(low, high)};
        }
    }

    Temper temper_;
};

}  // namespace testing
