// Decides when the leader leaves a footprint.
#pragma once

#include "../core/result.hpp"
#include "../core/tuning.hpp"
#include "routes.hpp"

namespace retinue {

/// Lays footprints by distance, at corners, and at both ends of links, jumps and falls; never in the air.
template <Real S>
class TrailRecorder {
  public:
    /// Takes in the leader's position after `dt` seconds. Bad input is refused and changes nothing.
    Result record(FootprintRing<S>& ring, const Tuning<S>& tuning, S dt, Point<S> position) {
        if (!detail::usable(position)) {
            return Result::bad_position;
        }
        if (const Result refused = judge_dt(dt); refused != Result::ok && refused != Result::huge_dt) {
            return refused;
        }
        record_checked(ring, tuning, detail::lesser(dt, longest_dt), position);
        return Result::ok;
    }

    /// `record` for input that is known to be good, with `dt` at most `longest_dt`.
    RETINUE_INLINE void record_checked(FootprintRing<S>& ring, const Tuning<S>& tuning, S dt, Point<S> position) {
        time_ += static_cast<double>(dt);
        if (ring.size() == 0 || link_ != LinkStage::none) {
            record_break(ring, tuning, position);
        } else if (tuning.config.footprint_interval > 0) {
            record_by_time(ring, tuning, dt, position);
        } else if ((position.height == last_.height && climb_ == 0 && airtime_ == 0) ||
                   !record_flight(ring, tuning, dt, position)) {
            record_by_shape(ring, tuning, position);
        }
        before_last_ = last_;
        last_ = position;
    }

    /// Starts a link at the last recorded position.
    Result begin_link(FootprintRing<S>& ring, const Tuning<S>& tuning, LinkTag tag) {
        if (link_ == LinkStage::under_way) {
            return Result::link_already_begun;
        }
        if (ring.size() == 0) {
            return Result::no_leader_yet;
        }
        if (link_ == LinkStage::ending) {
            record_break(ring, tuning, last_);
        }
        // A game may notice a jump some updates after it began.
        take_off_ = airtime_ > 0 ? take_off_ : last_;
        if (tag == LinkTag::jump && tuning.proves() && !covers(*ring.newest(), tuning, take_off_)) {
            lay_brink(ring, tuning);
        } else {
            lay(ring, tuning, take_off_);
        }
        link_ = LinkStage::under_way;
        tag_ = tag;
        return Result::ok;
    }

    /// Ends the link at the next recorded position.
    Result end_link() {
        if (link_ != LinkStage::under_way) {
            return Result::link_not_begun;
        }
        link_ = LinkStage::ending;
        return Result::ok;
    }

    /// Lays a footprint at the last recorded position, unless one is there or that is in the air.
    void mark(FootprintRing<S>& ring, const Tuning<S>& tuning) {
        if (grounded() && ring.size() > 0) {
            lay(ring, tuning, last_);
        }
    }

    /// Goes on from `position` without having walked there.
    void resume_at(FootprintRing<S>& ring, const Tuning<S>& tuning, Point<S> position) {
        link_ = LinkStage::none;
        record_break(ring, tuning, position);
        before_last_ = last_ = position;
    }

    /// Adds `by` to every position.
    void shift(Point<S> by) {
        last_.shift(by);
        before_last_.shift(by);
        take_off_.shift(by);
    }

    /// Lets time pass with the leader where it was.
    void idle(S dt) { time_ += static_cast<double>(dt); }

    [[nodiscard]] bool in_link() const { return link_ != LinkStage::none; }
    [[nodiscard]] bool grounded() const { return !in_link() && airtime_ == 0; }
    [[nodiscard]] const Point<S>& last_position() const { return last_; }
    /// Seconds recorded so far.
    [[nodiscard]] double time() const { return time_; }

    /// Timers advance by at most this many seconds in one update.
    static constexpr S longest_dt = S(0.5);

    [[nodiscard]] static constexpr Result judge_dt(S dt) {
        if (dt >= S(1e-9)) {
            return dt <= longest_dt ? Result::ok : Result::huge_dt;
        }
        if (dt >= 0) {
            return Result::zero_dt;
        }
        return dt < 0 ? Result::negative_dt : Result::nan_dt;
    }

  private:
    enum class LinkStage : std::uint8_t { none, under_way, ending };

    RETINUE_SHARED void lay(FootprintRing<S>& ring, const Tuning<S>& tuning, Point<S> position,
                            Passage passage = Passage::unproved) {
        const Footprint<S>* newest = ring.newest();
        path_ = 0;
        Way<S> arrival{{}, passage >= Passage::drop ? tuning.link_cost : 0, tag_, passage};
        if (newest != nullptr && detail::distance2(newest->position, position) < detail::squared(tuning.radius / 64)) {
            return;
        }
        if (newest != nullptr && passage == Passage::unproved &&
            (!tuning.proves() || covers(*newest, tuning, position))) {
            arrival.passage = Passage::open;
        }
        ring.push(position, time_, arrival);
    }

    static bool covers(const Footprint<S>& print, const Tuning<S>& tuning, Point<S> position) {
        return print.ground.contains(position.flat) && tuning.same_floor(position.height, print.ground_height);
    }

    RETINUE_RARE void record_break(FootprintRing<S>& ring, const Tuning<S>& tuning, Point<S> position) {
        airtime_ = climb_ = 0;
        if (link_ != LinkStage::under_way) {
            lay(ring, tuning, position, link_ == LinkStage::ending ? Passage::link : Passage::unproved);
            link_ = LinkStage::none;
            last_ = position;
        }
    }

    void record_by_time(FootprintRing<S>& ring, const Tuning<S>& tuning, S dt, Point<S> position) {
        const Footprint<S>& newest = *ring.newest();
        if (static_cast<S>(time_ - newest.time) + dt / 2 >= tuning.config.footprint_interval &&
            detail::distance2(newest.position, position) >= detail::squared(tuning.footprint_spacing)) {
            lay(ring, tuning, position);
        }
    }

    /// A path of length p between points c apart strays at most sqrt(p*p - c*c) / 2 from the line between them.
    RETINUE_INLINE void record_by_shape(FootprintRing<S>& ring, const Tuning<S>& tuning, Point<S> position) {
        const S step = detail::distance(last_, position);
        const Footprint<S>& newest = *ring.newest();
        path_ += step;
        S chord2 = detail::distance2(newest.position, position);
        const bool cuts_corner = path_ * path_ - chord2 > detail::squared(2 * tuning.slack) &&
                                 (tuning.config.formation == Formation::file || !covers(newest, tuning, position));
        if (cuts_corner && detail::distance2(newest.position, last_) > detail::squared(tuning.slack)) {
            lay(ring, tuning, last_);
            path_ = step;
            chord2 = step * step;
        }
        if (chord2 >= detail::squared(tuning.footprint_spacing)) {
            lay(ring, tuning, position);
        }
    }

    /// True while the leader is in the air, which shows as a climb rate that keeps falling, or as a sheer descent.
    RETINUE_RARE bool record_flight(FootprintRing<S>& ring, const Tuning<S>& tuning, S dt, Point<S> position) {
        constexpr S least_flight = S(0.12);
        const S rise = position.height - last_.height;
        const S climb = std::fabs(rise) > tuning.radius / 4096 ? rise / dt : 0;
        const bool sheer =
            rise < -2 * detail::length(position.flat - last_.flat) && -climb > tuning.config.max_speed / 4;
        const bool flying = sheer || climb_ - climb > 12 * tuning.radius * dt;
        const bool leapt = climb_ > 0;
        climb_ = climb;
        if (flying) {
            if (airtime_ == 0) {
                take_off_ = leapt ? before_last_ : last_;
                rose_ = leapt;
            }
            airtime_ += dt;
            if (!rose_ && airtime_ >= least_flight && take_off_.height - position.height > tuning.radius / 2) {
                lay_brink(ring, tuning);
            }
            path_ += detail::distance(last_, position);
            return true;
        }
        const bool fell = take_off_.height - position.height > S(1.5) * tuning.radius;
        const bool flew = airtime_ > 0 && (airtime_ >= least_flight || fell);
        airtime_ = 0;
        if (flew) {
            if (fell && !rose_) {
                lay_brink(ring, tuning);
            } else {
                lay(ring, tuning, take_off_);
            }
            lay(ring, tuning, position, fell && !rose_ ? Passage::drop : Passage::unproved);
        }
        return flew;
    }

    /// A round body rolls off a ledge with its centre past the edge, where no cast finds ground. So a drop starts a
    /// little earlier, and a footprint that was laid on the brink is moved back. Calling it again changes nothing.
    RETINUE_RARE void lay_brink(FootprintRing<S>& ring, const Tuning<S>& tuning) {
        const S brink = 2 * tuning.radius;
        const Footprint<S>* print = ring.newest();
        const S apart = detail::distance(print->position, take_off_);
        if (apart > brink * S(0.9)) {
            if (apart > brink * S(1.1)) {
                lay(ring, tuning, detail::between(take_off_, print->position, brink / apart));
            }
            return;
        }
        const Footprint<S>* before = ring.older(*print);
        if (before == nullptr || before->onward.to != print->id || before->onward.passage == Passage::open ||
            before->onward.passage > Passage::blocked) {
            return;
        }
        Footprint<S>& moved = ring.edit(*print);
        const S share = (brink - apart) / detail::distance(print->position, before->position);
        moved.position = detail::between(print->position, before->position, detail::lesser(share, S(0.9)));
        moved.ground = Box<S>::around(moved.position.flat);
        moved.ground_height = moved.position.height;
        moved.surveyed = Surveyed::no;
        detail::settle_way(ring, tuning, *before, print->id, Passage::unproved);
    }

    double time_ = 0;
    Point<S> last_;
    Point<S> before_last_;
    Point<S> take_off_;
    /// Length walked since the newest footprint.
    S path_ = 0;
    S climb_ = 0;
    S airtime_ = 0;
    LinkTag tag_ = LinkTag::jump;
    LinkStage link_ = LinkStage::none;
    bool rose_ = false;
};

}  // namespace retinue
