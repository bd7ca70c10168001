// Proves a box of walkable ground round each footprint, once, for every follower.
#pragma once

#include <array>
#include <cstdint>

#include "../trail/routes.hpp"
#include "box_growth.hpp"

namespace retinue::detail {

/// Grows a few boxes at a time. A new footprint inherits what it can of the last box, so open ground costs the same per
/// metre at any width.
template <Real S>
class GroundSurvey {
  public:
    explicit GroundSurvey(int dimensions) : terrain_(dimensions == 3 ? Terrain::with_heights : Terrain::flat) {}

    /// How far boxes extend from their footprint.
    void set_reach(S reach) { reach_ = reach; }
    [[nodiscard]] S reach() const { return reach_; }
    [[nodiscard]] bool has_work(const FootprintRing<S>& ring) const { return active_ > 0 || ring.survey_wanted(); }
    [[nodiscard]] bool has_room() const { return active_ + 1 < jobs_.size(); }
    [[nodiscard]] bool working_on(FootprintId id) const {
        for (std::uint32_t i = 0; i < active_; ++i) {
            if (jobs_[i].id == id) {
                return true;
            }
        }
        return false;
    }

    void shift(Flat<S> by) {
        for (Job& job : jobs_) {
            job.growth.shift(by);
        }
    }

    /// Starts on a footprint that has just been laid after `before`.
    void start_after(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print, const Footprint<S>& before) {
        const Flat<S> at = print.position.flat;
        const Flat<S> back = before.position.flat - at;
        const Side rear = side_toward(back);
        const Box<S> goal = Box<S>::around(at, reach_);
        const S step = full_step(tuning, terrain_);
        // A party can do with a thinner box than a crowd, for fewer casts.
        const bool thin = modest(tuning);
        Plan plan{.proved = edges_of(print.ground),
                  .goal = edges_of(goal),
                  .first_step = tuning.footprint_spacing + tuning.radius,
                  .first_side = rear,
                  .line_step = thin ? reach_ : step};
        const bool inherits = &before != &print && before.ground.contains(at) &&
                              before.surveyed >= Surveyed::under_way &&
                              std::fabs(before.ground_height - print.position.height) <= tuning.radius / 2;
        if (inherits) {
            // A party keeps more than it would prove, and so is seldom on older ground. A wider box would then be
            // too big to grow along a diagonal way.
            plan.proved = edges_of(before.ground.shared_with(goal.grown(thin ? 14 * tuning.radius : 0)));
            plan.cramped = blocked_before_;
            print.ground_height = before.ground_height;
            print.checked = lesser(S(0), static_cast<S>(before.time - print.time) + before.checked);
            finish_job_of(ring, before.id);
        }
        const S narrower =
            greater(plan.goal[rear ^ 1U] - plan.proved[rear ^ 1U], plan.goal[rear ^ 3U] - plan.proved[rear ^ 3U]);
        if (&before != &print && narrower > step * (thin ? S(2.5) : 1)) {
            // What cramps the box may lie behind the leader by now, and the last box covers that.
            plan.goal[rear] =
                lesser(plan.goal[rear], edges_of(Box<S>::around(before.position.flat, tuning.radius))[rear]);
            plan.proved[rear] = lesser(plan.proved[rear], plan.goal[rear]);
        }
        blocked_before_ = 0;
        add(ring, tuning, print, plan);
    }

    /// Starts on a footprint's box as it is, or again, out to `reach`. A point first grows into a line of up to `line`
    /// to each side, which saves a cast for each step of that length.
    RETINUE_RARE void widen(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print, S reach, S line = 0) {
        finish_job_of(ring, print.id);
        const Footprint<S>* next = ring.next(print);
        const Side onwards = side_toward(next != nullptr ? next->position.flat - print.position.flat : Flat<S>{});
        const S step = greater(line, full_step(tuning, terrain_));
        add(ring, tuning, print,
            {edges_of(print.ground), edges_of(Box<S>::around(print.position.flat, reach)), step, onwards, step});
    }

    bool propose(FootprintRing<S>& ring, const Tuning<S>& tuning, Cast<S>& cast) {
        if (ring.survey_wanted() && has_room()) {
            if (Footprint<S>* wanted = ring.take_wanted_survey()) {
                widen(ring, tuning, *wanted, reach_);
            }
        }
        // The newest job and the oldest take turns.
        const bool oldest_first = (++turns_ & 2U) != 0;
        for (std::uint32_t passed = 0; passed < active_;) {
            const std::uint32_t i = oldest_first ? passed : active_ - 1 - passed;
            Job& job = jobs_[i];
            const Footprint<S>* print = ring.find(job.id);
            if (print == nullptr || print->surveyed != Surveyed::under_way ||
                !(job.growth.stepping() || begin_step(job))) {
                finish(ring, tuning, i);
            } else if (job.growth.awaiting_answers()) {
                ++passed;
            } else {
                // Field by field, because copying a whole cast that has just been built stalls the processor.
                job.growth.next_leg(cast);
                cast.from.height = cast.to.height = print->ground_height;
                cast.radius = tuning.radius;
                cast.owner = job.attempt;
                cast.source = job.id;
                cast.purpose = Purpose::ground;
                return true;
            }
        }
        return false;
    }

    void receive(FootprintRing<S>& ring, const Cast<S>& cast, Verdict verdict) {
        const Footprint<S>* print = ring.find(cast.source);
        for (std::uint32_t i = 0; i < active_ && print != nullptr && print->surveyed == Surveyed::under_way; ++i) {
            if (Job& job = jobs_[i]; job.attempt == cast.owner && job.growth.stepping()) {
                const Side side = job.growth.side();
                job.growth.receive(verdict);
                ring.edit(*print).ground = job.growth.box();
                blocked_before_ |= verdict == Verdict::blocked && print == ring.newest() ? 1U << side : 0U;
                return;
            }
        }
    }

  private:
    using Plan = typename BoxGrowth<S>::Plan;

    struct Job {
        FootprintId id;
        /// Names the present step, so that late answers to an earlier one are ignored.
        std::uint32_t attempt = 0;
        BoxGrowth<S> growth;
    };

    /// True if the ground is for a party, and not for a crowd or a wide shape.
    [[nodiscard]] bool modest(const Tuning<S>& tuning) const { return reach_ <= 8 * tuning.radius; }

    RETINUE_INLINE bool begin_step(Job& job) {
        job.attempt = ++attempts_;
        return job.growth.begin_step();
    }

    RETINUE_SHARED void add(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print, const Plan& plan) {
        if (active_ == jobs_.size()) {
            // A branch's ground serves a whole crowd, so it is not the one to be cut short.
            const Footprint<S>* first = ring.find(jobs_[0].id);
            finish_job_of(ring, jobs_[first != nullptr && !first->on_trail() ? 1 : 0].id);
        }
        Job& job = jobs_[active_++] = {print.id, 0, {plan, tuning, terrain_}};
        print.surveyed = Surveyed::under_way;
        print.ground = job.growth.box();
    }

    RETINUE_SHARED void finish_job_of(FootprintRing<S>& ring, FootprintId id) {
        std::uint32_t kept = 0;
        for (std::uint32_t i = 0; i < active_; ++i) {
            if (jobs_[i].id != id) {
                jobs_[kept++] = jobs_[i];
            }
        }
        active_ = kept;
        if (const Footprint<S>* print = ring.find(id); print != nullptr && print->surveyed == Surveyed::under_way) {
            ring.edit(*print).surveyed = Surveyed::yes;
        }
    }

    RETINUE_SHARED void finish(FootprintRing<S>& ring, const Tuning<S>& tuning, std::uint32_t i) {
        const FootprintId id = jobs_[i].id;
        finish_job_of(ring, id);
        const Footprint<S>* print = ring.find(id);
        if (print == nullptr) {
            return;
        }
        if (!print->on_trail() && !modest(tuning)) {
            widen_exit(ring, tuning, *print);
        }
        // A blocked line no longer counts where the ground at its two ends meets.
        for (const Footprint<S>* from : {ring.older(*print), print}) {
            const Footprint<S>* to =
                from != nullptr && from->onward.passage == Passage::blocked ? ring.find(from->onward.to) : nullptr;
            if (to != nullptr && !portal(*from, *to, tuning).empty()) {
                settle_way(ring, tuning, *from, to->id, Passage::unproved);
            }
        }
    }

    /// A crowd leaves a branch faster through ground that it shares with a later footprint than along a line.
    /// A party keeps the line, which may be all that a large member fits.
    RETINUE_RARE static void widen_exit(FootprintRing<S>& ring, const Tuning<S>& tuning, const Footprint<S>& branch) {
        Way<S> best;
        for (const Footprint<S>* to = ring.newer(branch); to != nullptr; to = ring.newer(*to)) {
            const Way<S> way{to->id, distance(branch.position, to->position), LinkTag::jump, Passage::unproved};
            if (!portal(branch, *to, tuning).empty() &&
                progress_by(way, ring, tuning) > progress_by(best, ring, tuning)) {
                best = way;
            }
        }
        if (progress_by(best, ring, tuning) > branch.progress - static_cast<double>(tuning.link_cost)) {
            ring.edit(branch).onward = best;
            reprice(ring, tuning, Extent::whole_ring);
        }
    }

    std::array<Job, 4> jobs_{};
    std::uint32_t active_ = 0;
    std::uint32_t attempts_ = 0;
    std::uint32_t turns_ = 0;
    /// The sides on which the newest footprint's box met something.
    Sides blocked_before_ = 0;
    S reach_ = 0;
    Terrain terrain_;
};

}  // namespace retinue::detail
