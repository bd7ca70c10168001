#include "trial.hpp"

#include <algorithm>
#include <sandbox/quality.hpp>
#include <set>
#include <vector>

#include "timing.hpp"

namespace bench {
namespace {

using sandbox::tick;

/// A larger crowd takes minutes to gather, so who is lost and who fidgets is not judged.
constexpr std::size_t most_that_gather = 100;
constexpr float gathering_time = 12;

/// One route, tick by tick.
class Outing {
  public:
    Outing(const sandbox::Level& level, const sandbox::Route& route, std::size_t followers, const Maker& make)
        : route_(route), world_(starting_world(level, route, followers)), subject_(make(world_)) {}

    /// Runs for `seconds` more. The ticks are timed into `replay` and scored by `meter`, if that is given.
    void run(float seconds, Replay& replay, sandbox::Meter* meter = nullptr,
             sandbox::Phase phase = sandbox::Phase::travelling) {
        for (const int end = ticks_ + static_cast<int>(seconds / tick); ticks_ < end;) {
            const float time = static_cast<float>(++ticks_) * tick;
            world_.leader = route_.at(time);
            subject_->before(world_);
            const int casts = replay.time(stage_at(time), [this] { return subject_->timed(); });
            subject_->after(world_);
            world_.move_bodies(tick);
            if (meter != nullptr) {
                meter->observe(world_, tick, casts, phase);
            }
        }
        replay.bytes = subject_->bytes();
        replay.sign(world_);
    }

    const sandbox::World& world() const { return world_; }

  private:
    const sandbox::Route& route_;
    sandbox::World world_;
    std::unique_ptr<Subject> subject_;
    int ticks_ = 0;
};

/// Times a route, and adds its share to the mean of each quality.
void score(benchmark::State& state, const Trial& trial, Outing& outing, Replay& replay) {
    const auto count = [&](const char* name, float value) {
        state.counters[name].value += static_cast<double>(value) / trial.routes;
    };
    sandbox::Meter meter;
    outing.run(trial.seconds, replay, &meter);
    const bool gathers = trial.followers <= most_that_gather;
    if (Replay untimed; gathers) {
        outing.run(gathering_time, untimed, &meter, sandbox::Phase::resting);
    }
    const sandbox::Quality quality = meter.quality(outing.world());
    count("gap", quality.gap);
    count("overlap", quality.overlap);
    count("grind", quality.grind);
    count("in_way", quality.in_way);
    count("acceleration", quality.acceleration);
    if (gathers) {
        count("lost", static_cast<float>(quality.lost) / static_cast<float>(trial.followers));
        count("fidget", quality.fidget);
    }
}

double share_moving(const sandbox::World& world) {
    const auto moves = [](const sandbox::Body& body) { return length(body.velocity) > 0; };
    return static_cast<double>(std::ranges::count_if(world.bodies, moves)) / static_cast<double>(world.bodies.size());
}

void run_trial(benchmark::State& state, const Options& options, const Trial& trial, const Preparer& prepare) {
    const sandbox::Level level = trial.arena.build(options);
    const Maker make = prepare(level);
    std::vector<sandbox::Route> routes;
    for (sandbox::Seed seed = 1; seed <= trial.routes; ++seed) {
        routes.push_back(trial.arena.route(options, level, seed, trial.seconds));
    }
    bool scoring = trial.watch == Watch::quality;
    measure(state, trial.followers, [&](Replay& replay) {
        for (const sandbox::Route& route : routes) {
            Outing outing(level, route, trial.followers, make);
            if (scoring) {
                score(state, trial, outing, replay);
            } else if (Replay untimed; trial.watch == Watch::rest) {
                outing.run(route.duration() + 20, untimed);
                outing.run(10, replay);
            } else if (trial.watch == Watch::march) {
                outing.run(std::max(trial.seconds - 5, 0.0F), untimed);
                outing.run(5, replay);
                state.counters["moving"] = share_moving(outing.world());
            } else {
                outing.run(trial.seconds, replay);
            }
        }
        scoring = false;
    });
}

}  // namespace

Trial sized_for(std::size_t followers, const Arena& arena) {
    if (followers <= 100) {
        return {arena, followers, 30, followers <= 16 ? 6U : 2U, 7};
    }
    if (followers <= 1000) {
        return {arena, followers, 15, 1, 5};
    }
    return {arena, followers, 5, 1, 3};
}

Trial filling_a_trail(std::uint32_t footprints) {
    return {.followers = 4, .seconds = 60 + 0.4F * static_cast<float>(footprints), .routes = 1, .replays = 5};
}

void add_trial(const Options& options, const std::string& name, Trial trial, const Preparer& prepare) {
    static std::set<std::string> names;
    const std::string full_name = name + "/" + trial.arena.name(options) + "/" + std::to_string(trial.followers);
    const bool quick = options.depth == Depth::quick;
    if (!names.insert(full_name).second || (quick && trial.followers > 100)) {
        return;
    }
    if (quick) {
        trial = {trial.arena, trial.followers, 2, 1, 2, trial.watch};
    }
    add(full_name, trial.replays, [=](benchmark::State& state) { run_trial(state, options, trial, prepare); });
}

sandbox::World starting_world(const sandbox::Level& level, const sandbox::Route& route, std::size_t followers) {
    sandbox::World world{level, route.start()};
    for (const sandbox::Vec2 place : muster(level, world.leader.position, followers, 1)) {
        world.bodies.push_back({place});
    }
    return world;
}

}  // namespace bench
