// Proves a box of walkable ground round each footprint, once, for every follower.
#pragma once

#include <array>
#include <cstdint>

#include "../trail/routes.hpp"
#include "cast.hpp"

namespace retinue::detail {

/// A box grows one side at a time: a short cast out from a corner, then one along the new edge. The two sweeps overlap
/// the last edge's, so nothing hides between them, and each starts where a body is known to fit. In 3D a third cast
/// comes back in at the far corner, which rules out a ramp or a ledge that runs alongside.
///
/// A new footprint inherits what it can of the last box, so open ground costs the same per metre at any width.
template <Real S>
class GroundSurvey {
  public:
    explicit GroundSurvey(int dimensions) : legs_(dimensions == 3 ? 3 : 2) {}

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
            const Edges step = edges_of(Box<S>::around(by));
            for (std::size_t side = 0; side < step.size(); ++side) {
                job.goal[side] += step[side];
                job.proved[side] += step[side];
            }
        }
    }

    /// Starts on a footprint that has just been laid after `before`.
    void start_after(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print, const Footprint<S>& before) {
        const Flat<S> at = print.position.flat;
        const Flat<S> back = before.position.flat - at;
        const std::uint8_t rear = side_toward(back);
        Job job = job_for(tuning, print, rear);
        const bool inherits = &before != &print && before.ground.contains(at) &&
                              before.surveyed >= Surveyed::under_way &&
                              std::fabs(before.ground_height - print.position.height) <= tuning.radius / 2;
        if (inherits) {
            job.proved = edges_of(before.ground.shared_with(box_of(job.goal)));
            print.ground_height = before.ground_height;
            job.careful = job.bold = blocked_before_ ^ 0xFU;
            finish_job_of(ring, before.id);
        }
        if (&before != &print && greater(shortfall(job, rear ^ 1U), shortfall(job, rear ^ 3U)) > full_step(tuning)) {
            // What cramps the box may lie behind the leader by now, and the last box covers that.
            job.goal[rear] =
                lesser(job.goal[rear], edges_of(Box<S>::around(before.position.flat, tuning.radius))[rear]);
            job.proved[rear] = lesser(job.proved[rear], job.goal[rear]);
        }
        print.ground = box_of(job.proved);
        blocked_before_ = 0;
        add(ring, job);
    }

    /// Starts on a footprint from nothing.
    RETINUE_RARE void start(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print) {
        const Footprint<S>* next = ring.next(print);
        Job job = job_for(tuning, print,
                          side_toward(next != nullptr ? next->position.flat - print.position.flat : Flat<S>{}));
        job.longest = full_step(tuning);
        add(ring, job);
    }

    /// Goes on with a footprint's box, out to `reach`.
    RETINUE_RARE void widen(FootprintRing<S>& ring, const Tuning<S>& tuning, Footprint<S>& print, S reach) {
        finish_job_of(ring, print.id);
        start(ring, tuning, print);
        jobs_[active_ - 1].goal = edges_of(Box<S>::around(print.position.flat, reach));
    }

    bool propose(FootprintRing<S>& ring, const Tuning<S>& tuning, Cast<S>& cast) {
        if (ring.survey_wanted() && has_room()) {
            if (Footprint<S>* wanted = ring.take_wanted_survey()) {
                start(ring, tuning, *wanted);
            }
        }
        // The newest job and the oldest take turns.
        const bool oldest_first = (++turns_ & 2U) != 0;
        for (std::uint32_t passed = 0; passed < active_;) {
            const std::uint32_t i = oldest_first ? passed : active_ - 1 - passed;
            Job& job = jobs_[i];
            const Footprint<S>* print = ring.find(job.id);
            if (print == nullptr || print->surveyed != Surveyed::under_way || (job.legs == 0 && !choose(job, tuning))) {
                finish(ring, tuning, i);
            } else if (job.asked < job.legs) {
                leg(job, *print, tuning, cast);
                return true;
            } else {
                ++passed;
            }
        }
        return false;
    }

    void receive(FootprintRing<S>& ring, const Cast<S>& cast, Verdict verdict) {
        const Footprint<S>* print = ring.find(cast.source);
        for (std::uint32_t i = 0; i < active_ && print != nullptr && print->surveyed == Surveyed::under_way; ++i) {
            Job& job = jobs_[i];
            if (job.attempt != cast.owner || job.legs == 0 || (verdict == Verdict::clear && ++job.cleared < job.legs)) {
                continue;
            }
            job.legs = 0;
            if (verdict != Verdict::unanswered) {
                conclude(job, ring.edit(*print), verdict);
                blocked_before_ |= verdict == Verdict::blocked && print == ring.newest() ? 1U << job.side : 0U;
            }
        }
    }

  private:
    /// Each side's coordinate, measured outwards. Sides are numbered +x, +y, -x, -y.
    using Edges = std::array<S, 4>;
    struct Job {
        FootprintId id;
        Edges proved{};
        Edges goal{};
        /// The longest step to try while the box is still a point, which has no edge to prove.
        S longest = 0;
        S step = 0;
        std::uint32_t attempt = 0;
        /// Times that each side's step has been halved. A side is done after `finest`.
        std::array<std::uint8_t, 4> halvings{};
        /// A bit for each side that is worth halving steps for. One that was blocked a footprint ago is not.
        std::uint32_t careful = 0xFU;
        /// A bit for each side that has met nothing yet, on which one cast out may serve several steps.
        std::uint32_t bold = 0xFU;
        /// Steps that the present cast out is for, and steps left of an earlier one.
        std::uint8_t run = 1;
        std::uint8_t credit = 0;
        std::uint8_t side = 0;
        std::uint8_t legs = 0;
        std::uint8_t asked = 0;
        std::uint8_t cleared = 0;
    };

    static constexpr std::uint8_t finest = 2;

    static S full_step(const Tuning<S>& tuning) { return S(1.9) * tuning.radius; }

    static std::uint8_t side_toward(Flat<S> way) {
        if (std::fabs(way.x) >= std::fabs(way.y)) {
            return way.x >= 0 ? 0 : 2;
        }
        return way.y >= 0 ? 1 : 3;
    }

    static Edges edges_of(const Box<S>& box) { return {box.high.x, box.high.y, -box.low.x, -box.low.y}; }
    static Box<S> box_of(const Edges& edges) { return {{-edges[2], -edges[3]}, {edges[0], edges[1]}}; }

    static S shortfall(const Job& job, unsigned side) { return job.goal[side] - job.proved[side]; }
    static S breadth(const Job& job, unsigned side) { return job.proved[side] + job.proved[side ^ 2U]; }

    [[nodiscard]] Job job_for(const Tuning<S>& tuning, Footprint<S>& print, std::uint8_t first_side) const {
        print.surveyed = Surveyed::under_way;
        Job job;
        job.id = print.id;
        job.goal = edges_of(Box<S>::around(print.position.flat, reach_));
        job.proved = edges_of(print.ground);
        job.longest = tuning.footprint_spacing + tuning.radius;
        job.side = first_side;
        return job;
    }

    /// Picks the next side to push out, or returns false if the box is done.
    bool choose(Job& job, const Tuning<S>& tuning) {
        for (int turn = 0; turn < 4; ++turn, job.side = (job.side + 1U) & 3U) {
            const S left = shortfall(job, job.side);
            if (job.halvings[job.side] > finest || left < full_step(tuning) / 2) {
                job.credit = 0;
                continue;
            }
            const bool edgeless = breadth(job, job.side ^ 1U) == 0;
            const bool point = edgeless && breadth(job, job.side) == 0;
            constexpr std::array<S, finest + 1> shares{1, S(0.5), S(0.25)};
            job.step = (point ? lesser(job.longest, left) : full_step(tuning)) * shares[job.halvings[job.side]];
            job.legs = edgeless ? static_cast<std::uint8_t>(legs_ - 1) : legs_;
            const bool runs = !edgeless && job.credit == 0 && (job.bold >> job.side & 1U) != 0;
            const S steps = lesser(left, breadth(job, job.side ^ 1U) * S(1)) / full_step(tuning) + S(0.5);
            job.run = runs ? static_cast<std::uint8_t>(clamped(steps, S(1), S(6))) : 1;
            job.asked = job.cleared = job.credit > 0 ? 1 : 0;
            job.attempt = ++attempts_;
            return true;
        }
        return false;
    }

    void leg(Job& job, const Footprint<S>& print, const Tuning<S>& tuning, Cast<S>& cast) const {
        // The loop goes out at one corner, along the new edge, and in at the other.
        const unsigned stage = job.asked == 1 && job.legs < legs_ ? 2U : job.asked;
        const S sign = job.side < 2 ? 1 : -1;
        const S edge = job.proved[job.side];
        const S pushed = edge + job.step * (stage == 0 ? job.run : 1);
        const S one_end = job.proved[job.side ^ 1U] * sign;
        const S other_end = -job.proved[job.side ^ 3U] * sign;
        const auto set = [&](Point<S>& point, S out, S across) {
            point.flat.x = (job.side & 1U) == 0 ? out : across;
            point.flat.y = (job.side & 1U) == 0 ? across : out;
            point.height = print.ground_height;
        };
        // Field by field, because copying a whole cast that has just been built stalls the processor.
        set(cast.from, (stage == 0 ? edge : pushed) * sign, stage == 2 ? other_end : one_end);
        set(cast.to, (stage == 2 ? edge : pushed) * sign, stage == 0 ? one_end : other_end);
        cast.radius = tuning.radius;
        cast.owner = job.attempt;
        cast.source = job.id;
        cast.purpose = Purpose::ground;
        ++job.asked;
    }

    static void conclude(Job& job, Footprint<S>& print, Verdict verdict) {
        std::uint8_t& halvings = job.halvings[job.side];
        const bool was_point = print.ground.low == print.ground.high;
        job.credit =
            verdict == Verdict::clear ? static_cast<std::uint8_t>(job.credit > 0 ? job.credit - 1 : job.run - 1) : 0;
        job.bold &= verdict == Verdict::clear ? 0xFU : ~(1U << job.side);
        if (verdict != Verdict::clear && job.run > 1) {
            return;
        }
        if (verdict == Verdict::clear) {
            job.proved[job.side] += job.step;
            print.ground = box_of(job.proved);
            halvings = was_point || halvings == 0 ? 0 : halvings + 1U;
        } else {
            halvings = (job.careful >> job.side & 1U) != 0 ? halvings + 1U : finest + 1U;
        }
        job.careful |= 1U << job.side;
        if (job.credit == 0 && (verdict == Verdict::clear || !was_point)) {
            job.side = (job.side + 1U) & 3U;
        }
    }

    RETINUE_RARE void add(FootprintRing<S>& ring, const Job& job) {
        if (active_ == jobs_.size()) {
            // A branch's ground serves a whole crowd, so it is not the one to be cut short.
            const Footprint<S>* first = ring.find(jobs_[0].id);
            finish_job_of(ring, jobs_[first != nullptr && !first->on_trail() ? 1 : 0].id);
        }
        jobs_[active_++] = job;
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

    void finish(FootprintRing<S>& ring, const Tuning<S>& tuning, std::uint32_t i) {
        const FootprintId id = jobs_[i].id;
        finish_job_of(ring, id);
        const Footprint<S>* print = ring.find(id);
        if (print == nullptr) {
            return;
        }
        if (!print->on_trail()) {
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
            ring.keep(best.to);
            reprice(ring, tuning, Extent::whole_ring);
        }
    }

    std::array<Job, 4> jobs_{};
    std::uint32_t active_ = 0;
    std::uint32_t attempts_ = 0;
    std::uint32_t turns_ = 0;
    /// A bit for each side on which the newest footprint's box met something.
    std::uint32_t blocked_before_ = 0;
    S reach_ = 0;
    std::uint8_t legs_;
};

}  // namespace retinue::detail
