// Each part of the library alone. They all run in a plain loop, so that each has real input, and one is timed.
// Here every part runs in every tick. In a Squad, followers decide and separate several ticks apart.
#include <retinue/casts/ground_survey.hpp>
#include <retinue/casts/shortcut_search.hpp>
#include <retinue/follow/machine.hpp>
#include <retinue/formation/placement.hpp>
#include <retinue/formation/slot_table.hpp>
#include <retinue/steering/easing.hpp>
#include <retinue/steering/separation.hpp>
#include <retinue/trail/recorder.hpp>
#include <sandbox/vec2.hpp>
#include <utility>
#include <vector>

#include "../harness/trial.hpp"

namespace bench {
namespace {

namespace inner = retinue::detail;

/// In the order in which they run.
enum class Part : std::uint8_t { recording, ground, search, slots, machine, separation, steering };

class Parts final : public Subject {
  public:
    Parts(const sandbox::World& world, Part timed, std::uint32_t footprints)
        : level_(world.level),
          timed_(timed),
          count_(static_cast<std::uint32_t>(world.bodies.size())),
          tuning_(config_for(footprints)),
          ring_(footprints, allocator_of(Part::recording)),
          search_(ring_, allocator_of(Part::search)),
          slots_(count_, allocator_of(Part::slots)),
          crowd_(count_, allocator_of(Part::separation)),
          bodies_(count_, allocator_of(Part::steering)),
          senses_(count_) {
        leader_.place(retinue::to_point(world.leader.position));
        for (std::uint32_t i = 0; i < count_; ++i) {
            followers_.emplace_back(retinue::to_point(world.bodies[i].position), tuning_);
            slots_.add(i);
        }
        survey_.set_reach(slots_.reach(tuning_));
        count_bytes(timed == Part::machine ? count_ * sizeof(followers_[0]) : 0);
        count_bytes(timed == Part::ground ? sizeof survey_ : 0);
    }

    void before(const sandbox::World& world) override {
        leader_position_ = retinue::to_point(world.leader.position);
        for (std::uint32_t i = 0; i < count_; ++i) {
            senses_[i].position = retinue::to_point(world.bodies[i].position);
            senses_[i].velocity = bodies_.velocity(i);
            senses_[i].elapsed = dt;
            bodies_.set_position(i, senses_[i].position);
        }
        for (int part = 0; part < static_cast<int>(timed_); ++part) {
            run(static_cast<Part>(part));
        }
    }

    int timed() override { return run(timed_); }

    void after(sandbox::World& world) override {
        for (int part = static_cast<int>(timed_) + 1; part <= static_cast<int>(Part::steering); ++part) {
            run(static_cast<Part>(part));
        }
        // The search serves only routes that someone needs, so for it the first follower stays behind.
        for (std::uint32_t i = timed_ == Part::search ? 1 : 0; i < count_; ++i) {
            world.bodies[i].wanted = retinue::to_vector<sandbox::Vec2>({bodies_.velocity(i)});
        }
    }

  private:
    using Point = retinue::Point<float>;

    static constexpr float dt = sandbox::tick;

    static retinue::Config<float> config_for(std::uint32_t footprints) {
        retinue::Config<float> config;
        config.max_footprints = footprints;
        return config;
    }

    retinue::Allocator allocator_of(Part part) { return part == timed_ ? counting_allocator() : retinue::Allocator{}; }
    retinue::FollowMachine<float> machine() { return {ring_, tuning_, leader_, recorder_.time(), dt}; }

    auto caster() const {
        return [this](Point from, Point to, float radius) {
            return level_.can_walk(retinue::to_vector<sandbox::Vec2>(from), retinue::to_vector<sandbox::Vec2>(to),
                                   radius);
        };
    }

    std::uint32_t budget() const { return tuning_.config.casts_per_update; }

    int run(Part part) {
        std::uint32_t casts = 0;
        switch (part) {
            case Part::recording: record(); break;
            case Part::ground: casts = survey(); break;
            case Part::search: casts = search_.run(ring_, tuning_, dt, budget(), caster()); break;
            case Part::slots: place_slots(); break;
            case Part::machine: casts = decide(); break;
            case Part::separation: separate(); break;
            case Part::steering: bodies_.ease(count_, stride_); break;
        }
        return static_cast<int>(casts);
    }

    void record() {
        leader_.move(leader_position_, dt, tuning_);
        recorder_.record(ring_, tuning_, dt, leader_position_);
    }

    std::uint32_t survey() {
        if (const retinue::Footprint<float>& newest = *ring_.newest(); newest.id != surveyed_to_) {
            if (!surveyed_to_) {
                spine_.start_at(newest);
            }
            const retinue::Footprint<float>* older = ring_.older(newest);
            ring_.edit(newest).heading = leader_.heading;
            survey_.start_after(ring_, tuning_, ring_.edit(newest), older != nullptr ? *older : newest);
            surveyed_to_ = newest.id;
        }
        std::uint32_t used = 0;
        for (retinue::Cast<float> cast; used < budget() && survey_.propose(ring_, tuning_, cast); ++used) {
            const bool clear = caster()(cast.from, cast.to, cast.radius);
            survey_.receive(ring_, cast, clear ? retinue::Verdict::clear : retinue::Verdict::blocked);
        }
        return used;
    }

    /// The dearest case: a follower leaves and rejoins in every tick, so the table closes up each time.
    void place_slots() {
        if (timed_ == Part::slots) {
            const std::uint32_t leaver = slots_.holder(count_ / 2);
            slots_.remove(leaver);
            slots_.add(leaver);
        }
        slots_.close_up(count_);
        for (std::uint32_t i = 0; i < count_; ++i) {
            senses_[i].slot = {};
            spine_.locate({ring_, tuning_, leader_}, slots_.place(slots_.slot_of(i), tuning_), senses_[i].position.flat,
                          followers_[i].target, senses_[i].slot);
        }
    }

    std::uint32_t decide() {
        const retinue::FollowMachine<float> now = machine();
        const bool laid = std::exchange(kept_to_, surveyed_to_) != surveyed_to_;
        if (laid) {
            ring_.release_all();
        }
        std::uint32_t used = 0;
        for (std::uint32_t i = 0; i < count_; ++i) {
            used += now.serve(followers_[i], senses_[i].position, budget() - used, caster());
            const retinue::Course<float> course = now.decide(followers_[i], senses_[i]);
            bodies_.set_course(i, {course.direction, course.pace, 1.2F * tuning_.radius}, course.fence, 0);
            if (laid) {
                keep_route(ring_, followers_[i]);
            }
        }
        return used;
    }

    void separate() {
        inner::separate(bodies_, count_, crowd_, tuning_, leader_.position.flat, {tuning_.config.max_speed / 2, 0});
    }

    const sandbox::Level& level_;
    Part timed_;
    std::uint32_t count_;
    retinue::Tuning<float> tuning_;
    Point leader_position_;
    retinue::Leader<float> leader_;
    retinue::TrailRecorder<float> recorder_;
    retinue::FootprintRing<float> ring_;
    retinue::FootprintId surveyed_to_;
    retinue::FootprintId kept_to_;
    inner::GroundSurvey<float> survey_{2};
    retinue::ShortcutSearch<float> search_;
    inner::Spine<float> spine_;
    inner::SlotTable<float> slots_;
    inner::Crowd<float> crowd_;
    inner::Bodies<float> bodies_;
    inner::Stride<float> stride_{tuning_, dt, dt};
    std::vector<retinue::Follower<float>> followers_;
    std::vector<retinue::Senses<float>> senses_;
};

Preparer parts(Part timed, std::uint32_t footprints = 160) {
    return [=](const sandbox::Level&) -> Maker {
        return [=](const sandbox::World& world) { return std::make_unique<Parts>(world, timed, footprints); };
    };
}

const Suite part_suite([](const Options& options) {
    for (const auto& [name, part] : {std::pair{"recording", Part::recording}, {"search", Part::search}}) {
        for (const std::uint32_t footprints : {10U, 160U, 4096U}) {
            add_trial(options, std::string("part/") + name + ", " + std::to_string(footprints) + " footprints",
                      filling_a_trail(footprints), parts(part, footprints));
        }
    }
    add_trial(options, "part/ground", sized_for(4), parts(Part::ground));
    for (const auto& [name, part] : {std::pair{"slot assignment", Part::slots},
                                     {"state machine", Part::machine},
                                     {"separation", Part::separation},
                                     {"steering", Part::steering}}) {
        add_trial(options, std::string("part/") + name, sized_for(100), parts(part));
    }
});

}  // namespace
}  // namespace bench
