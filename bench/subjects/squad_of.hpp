// The squad subject for any vector type. Each file that includes this takes seconds longer to compile.
#pragma once

#include <cstddef>
#include <retinue/retinue.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#include "squad.hpp"

namespace bench {

template <retinue::Vector V>
class SquadOf final : public Subject {
  public:
    static std::unique_ptr<Subject> make(const sandbox::World& world, const SquadSetup& setup, Caster caster) {
        return std::make_unique<SquadOf>(world, setup, std::move(caster));
    }

    SquadOf(const sandbox::World& world, const SquadSetup& setup, Caster caster)
        : setup_(setup),
          caster_(std::move(caster)),
          squad_(config_for(setup, world.bodies.size()), counting_allocator()),
          positions_(world.bodies.size()),
          velocities_(world.bodies.size()) {
        count_bytes(sizeof squad_);
        for (const sandbox::Body& body : world.bodies) {
            ids_.push_back(squad_.add(lifted(body.position)));
            if (!ids_.back()) {
                throw std::runtime_error(describe(ids_.back().result()));
            }
        }
        if (setup.usage == Usage::straggler) {
            squad_.wait(ids_.front());
        } else if (setup.usage == Usage::copy) {
            saved_.emplace(squad_.config());
        } else if (setup.formation == retinue::Formation::custom) {
            form_a_block();
        }
    }

    void before(const sandbox::World& world) override {
        leader_ = lifted(world.leader.position);
        forward_ = lifted(world.leader.forward);
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            positions_[i] = lifted(world.bodies[i].position);
            if (setup_.preset == Preset::classic) {
                squad_.set_contact(ids_[i],
                                   world.bodies[i].touching ? retinue::Contact::touching : retinue::Contact::free);
            }
        }
        if (saved_) {
            step();
        }
    }

    int timed() override {
        if (saved_) {
            *saved_ = squad_;
            return 0;
        }
        if (setup_.usage == Usage::churn) {
            const auto i = static_cast<std::size_t>(random_.below(static_cast<int>(ids_.size())));
            squad_.remove(ids_[i]);
            ids_[i] = squad_.add(positions_[i]);
        }
        return step();
    }

    void after(sandbox::World& world) override {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            world.bodies[i].wanted = flattened(velocities_[i]);
        }
    }

  private:
    using S = retinue::ScalarOf<V>;

    static retinue::Config<S> config_for(const SquadSetup& setup, std::size_t followers) {
        auto config = setup.preset == Preset::classic ? retinue::Config<S>::classic() : retinue::Config<S>{};
        config.max_followers = static_cast<std::uint32_t>(followers);
        config.formation = setup.formation;
        config.max_footprints = setup.footprints ? setup.footprints : config.max_footprints;
        return config;
    }

    static V lifted(sandbox::Vec2 p) {
        if constexpr (retinue::VectorTraits<V>::dimensions == 3) {
            return {static_cast<S>(p.x), 0, static_cast<S>(p.y)};
        } else {
            return {static_cast<S>(p.x), static_cast<S>(p.y)};
        }
    }

    static sandbox::Vec2 flattened(const V& v) {
        if constexpr (retinue::VectorTraits<V>::dimensions == 3) {
            return {static_cast<float>(v.x), static_cast<float>(v.z)};
        } else {
            return {static_cast<float>(v.x), static_cast<float>(v.y)};
        }
    }

    void form_a_block() {
        std::vector<retinue::Offset<S>> offsets;
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            const std::size_t rank = i / 5;
            offsets.push_back({static_cast<S>(rank) + S(1.5), static_cast<S>(i % 5) - 2});
        }
        squad_.set_formation(offsets);
    }

    bool can_walk(const V& from, const V& to, S radius) const {
        return caster_(flattened(from), flattened(to), static_cast<float>(radius));
    }

    int step() {
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            squad_.set_position(ids_[i], positions_[i]);
        }
        const retinue::UpdateReport report = update();
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            velocities_[i] = squad_.velocity(ids_[i]);
        }
        return static_cast<int>(report.casts);
    }

    retinue::UpdateReport update() {
        constexpr auto dt = static_cast<S>(sandbox::tick);
        if (setup_.usage != Usage::deferred) {
            return squad_.update(dt, leader_, forward_,
                                 [this](const V& from, const V& to, S radius) { return can_walk(from, to, radius); });
        }
        for (std::uint32_t i = 0; const auto request = squad_.request(i); ++i) {
            const bool clear = can_walk(request->from, request->to, request->radius);
            squad_.answer(request->id, clear ? retinue::Verdict::clear : retinue::Verdict::blocked);
        }
        return squad_.update(dt, leader_, forward_);
    }

    SquadSetup setup_;
    Caster caster_;
    retinue::Squad<V> squad_;
    std::optional<retinue::Squad<V>> saved_;
    std::vector<retinue::FollowerId> ids_;
    std::vector<V> positions_;
    std::vector<V> velocities_;
    V leader_{};
    V forward_{};
    sandbox::Random random_{1};
};

}  // namespace bench
