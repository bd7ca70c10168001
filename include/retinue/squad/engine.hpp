// A squad in the library's own coordinates: the steps of an update.
#pragma once

#include "../casts/cast_log.hpp"
#include "../core/frame.hpp"
#include "../core/validate.hpp"
#include "../steering/separation.hpp"
#include "decision.hpp"
#include "dispatcher.hpp"

namespace retinue::detail {

/// What the game has said about the leader's next position.
enum class LeaderNews : std::uint8_t { none, teleported, replaced };

template <Real S>
struct Engine {
    /// A refused config gets the default's tuning and no room for followers.
    RETINUE_RARE Engine(const Config<S>& config, int dimensions, const Allocator& allocator)
        : error(validate(config)),
          party(Tuning<S>(error ? Config<S>{} : config), error ? 0 : config.max_followers, allocator),
          dispatcher(party.ring, dimensions, allocator),
          log(party.tuning.config.casts_per_update, allocator) {
        check_memory();
    }

    /// Sets `health` after construction, a copy or a move.
    RETINUE_RARE void check_memory() {
        const bool whole = party.whole() && dispatcher.search.whole() && log.whole();
        health = error ? Result::invalid_config : Result::ok;
        health = whole ? health : Result::out_of_memory;
        if (!whole) {
            party.roster.abandon();
            party.ring.clear();
            log.begin_update();
        }
    }

    /// True while there is nothing to do: the leader and every follower have been still, and no cast is wanted.
    [[nodiscard]] bool asleep() const { return party.calm_for > party.tuning.sleep_time; }

    /// Returns false if the squad stays asleep, in which case the update has nothing more to do.
    bool follow_leader(S dt, Point<S> position, Flat<S> forward) {
        Leader<S>& leader = party.leader;
        const Tuning<S>& tuning = party.tuning;
        party.dt = lesser(dt, TrailRecorder<S>::longest_dt);
        log.begin_update();
        const S step2 = distance2(position, leader.position);
        const bool turned = tuning.config.placement == Placement::rigid && forward != leader.facing;
        leader.facing = forward;
        if (asleep() && step2 < squared(tuning.radius / 32) && !turned) {
            party.recorder.idle(party.dt);
            return false;
        }
        const FootprintId newest = party.ring.size() > 0 ? party.ring.newest()->id : FootprintId{};
        const S stride = tuning.teleport_distance + 4 * tuning.config.max_speed * party.dt;
        if (!newest || news != LeaderNews::none || (step2 > stride * stride && !party.recorder.in_link())) {
            restart_trail(position);
        } else {
            leader.move(position, party.dt, tuning);
            party.recorder.record(party.ring, tuning, party.dt, position);
        }
        party.calm_for = leader.moving() || turned || party.recorder.in_link() ? 0 : party.calm_for + party.dt;
        constexpr S pause = S(0.1);
        const bool stopped = leader.still_for >= pause && leader.still_for - party.dt < pause;
        if (stopped) {
            mark_stop();
        }
        if (party.seating.changed()) {
            rearrange();
        }
        if (party.ring.newest()->id != extended_to) {
            extend_trail();
        }
        if (stopped) {
            make_room();
        }
        party.settling_for = leader.moving() ? 0 : party.settling_for + party.dt;
        startle();
        return true;
    }

    /// Starts the update's casts, and gives up those whose answers are overdue.
    void begin_casts() {
        dispatcher.begin_update(party);
        if (party.tuning.config.casts_per_update == 0 && dispatcher.waiting(party) != 0) {
            party.calm_for = 0;
        }
        if (log.owed() > 0) {
            give_up_casts(party.tuning.config.answer_timeout, no_index);
        }
    }

    /// The next cast for the game to make, or null if none is wanted.
    RETINUE_INLINE typename CastLog<S>::Entry* next_cast(const Frame<S>& frame) {
        if (dispatcher.waiting(party) == 0) {
            return nullptr;
        }
        auto* entry = log.blank();
        if (entry == nullptr || !dispatcher.propose(party, entry->cast)) {
            return nullptr;
        }
        if (frame.to_world(entry->cast.from).flat == frame.to_world(entry->cast.to).flat) {
            // So far from the world's origin, rounding leaves it no length.
            dispatcher.receive(party, entry->cast, Verdict::blocked);
            return nullptr;
        }
        log.issue(*entry);
        party.calm_for = 0;
        return entry;
    }

    void answer(typename CastLog<S>::Entry& entry, Verdict verdict) {
        log.close(entry, verdict);
        dispatcher.receive(party, entry.cast, verdict);
    }

    /// Lets each follower whose turn it is pick its slot, mode and course.
    RETINUE_INLINE void decide() {
        constexpr std::uint32_t batch = 64;
        const std::uint32_t end = party.roster.end();
        const S soon = party.dt / 2;
        party.clock += static_cast<std::uint32_t>(static_cast<std::int32_t>(party.dt * Party<S>::clock_rate + 1));
        // Listing first, without a branch, spares a misprediction for every follower that is due.
        std::array<std::uint32_t, batch> due;  // NOLINT(*-member-init): filled below.
        for (std::uint32_t first = 0; first < end; first += batch) {
            std::uint32_t count = 0;
            for (std::uint32_t i = first; i < lesser(end, first + batch); ++i) {
                due[count] = i;
                count += party.bodies.countdown(i) <= soon ? 1U : 0U;
            }
            if (count > 0) {
                decide_for(party, std::span<const std::uint32_t>(due.data(), count));
            }
        }
    }

    /// Adjusts everyone's gait for their neighbours, twice per decision interval.
    RETINUE_INLINE void separate() {
        const Config<S>& config = party.tuning.config;
        since_separation += party.dt;
        if (since_separation + party.dt / 2 <
                config.decision_interval * (party.roster.end() <= 2 * lanes ? S(1) : S(0.67)) ||
            config.separation == Separation::off || party.roster.end() < 2) {
            return;
        }
        since_separation = 0;
        // The longer a group has been settling, the less its members stir each other.
        const S settled = clamped((party.settling_for - S(2.5)) / 2, S(0), S(1));
        const S stir = party.leader.moving() ? 0 : config.max_speed * S(0.05) * (1 + 2 * settled);
        detail::separate(party.bodies, party.roster.end(), party.crowd, party.tuning, party.leader.position.flat,
                         {lesser(party.slowest, config.max_speed / 2), stir, 1 - settled});
    }

    void steer(S dt) {
        if (dt != party.stride.dt) {
            party.stride = {party.tuning, dt, party.dt};
        }
        party.bodies.advance(party.roster.end(), party.stride);
    }

    /// Gives up owed casts older than `age`, and all of `follower`'s.
    RETINUE_RARE void give_up_casts(S age, std::uint32_t follower) {
        party.calm_for = 0;
        for (std::uint32_t i = 0; i < log.capacity() && log.owed() > 0; ++i) {
            auto& entry = log[i];
            const bool theirs = entry.cast.owner == follower && entry.cast.purpose < Purpose::shortcut;
            entry.age += follower == no_index ? party.dt : 0;
            if (entry.verdict == Verdict::unanswered && (entry.age > age || theirs)) {
                answer(entry, Verdict::unanswered);
            }
        }
    }

    ConfigError error;
    Result health = Result::ok;
    LeaderNews news = LeaderNews::none;
    /// True if a follower has been added off proved ground since the last update.
    bool recruited = false;
    Party<S> party;
    Dispatcher<S> dispatcher;
    CastLog<S> log;

  private:
    /// A follower that is far behind may have a short way to where the leader stands, and none to any footprint.
    RETINUE_RARE void mark_stop() {
        for (std::uint32_t i = 0; i < party.roster.end() && party.tuning.proves(); ++i) {
            if (party.roster.present(i) && party.roster[i].follower.mode != Mode::slot) {
                party.recorder.mark(party.ring, party.tuning);
                return;
            }
        }
    }

    /// A crowd that has caught up with its leader stands further out than it walked.
    RETINUE_RARE void make_room() {
        const Tuning<S>& tuning = party.tuning;
        const S crowd = std::sqrt(static_cast<S>(party.roster.size())) * tuning.slot_spacing;
        if (tuning.proves() && crowd > dispatcher.survey.reach() + tuning.radius) {
            dispatcher.survey.widen(party.ring, tuning, party.ring.edit(*party.ring.newest()),
                                    lesser(crowd, 64 * tuning.radius));
        }
    }

    RETINUE_RARE void restart_trail(Point<S> position) {
        const bool first = party.ring.size() == 0;
        party.leader.place(position);
        party.calm_for = 0;
        if (!first && news != LeaderNews::replaced) {
            give_up_casts(-1, no_index);
            party.ring.clear();
            party.spine.reset();
            strand_everyone();
        }
        if (!first && news == LeaderNews::replaced) {
            party.recorder.mark(party.ring, party.tuning);
            double_back(party.ring, party.recorder.time(), position);
        }
        party.recorder.idle(party.dt);
        party.recorder.resume_at(party.ring, party.tuning, position);
        party.spine.start_at(*party.ring.newest());
        for (std::uint32_t i = 0; first && i < party.roster.end(); ++i) {
            party.bodies.set_facing(i, party.leader.facing);
        }
        news = LeaderNews::none;
    }

    void strand_everyone() {
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            Follower<S>& follower = party.roster[i].follower;
            const Mode before = follower.mode;
            if (!party.roster.present(i) || before == Mode::link) {
                continue;
            }
            cast_adrift(follower);
            follower.crumb_count = 0;
            follower.seen = party.bodies.position(i);
            party.wake(i);
            if (before != Mode::waiting) {
                follower.mode = Mode::lost;
                follower.reason = Reason::teleported;
                follower.errand = Purpose::none;
                follower.pause = party.tuning.config.lost_time;
                party.report_mode(i, before);
                party.want_rescue(i, Rescue::wanted);
            }
        }
    }

    RETINUE_RARE void rearrange() {
        party.seating.close_up(party.roster.end());
        party.leader.still_for = party.settling_for = 0;
        const S reach = party.seating.reach(party.tuning);
        Footprint<S>& newest = party.ring.edit(*party.ring.newest());
        if (reach > dispatcher.survey.reach() + party.tuning.radius && newest.surveyed == Surveyed::yes) {
            // The ground where the leader stands is too narrow for the new shape.
            newest.surveyed = Surveyed::no;
            party.ring.want_survey(newest);
        }
        dispatcher.survey.set_reach(reach);
        party.widest_berth = (std::sqrt(static_cast<S>(party.roster.size())) - 1) * party.tuning.radius * S(0.594);
        // A newcomer may be in sight of the leader, and of no footprint.
        if (recruited && party.tuning.proves() && party.recorder.time() - newest.time > 0.1) {
            party.recorder.mark(party.ring, party.tuning);
        }
        recruited = false;
    }

    /// Takes in the footprints laid since the last call.
    void extend_trail() {
        FootprintRing<S>& ring = party.ring;
        const Footprint<S>* before = ring.find(extended_to);
        for (const Footprint<S>* print = before != nullptr ? ring.newer(*before) : ring.oldest(); print != nullptr;
             print = ring.newer(*print)) {
            if (!print->on_trail()) {
                continue;
            }
            ring.edit(*print).heading = party.leader.heading;
            if (before != nullptr && before->onward.passage >= Passage::drop) {
                party.spine.start_at(*print);
            }
            if (party.tuning.proves() && print->surveyed != Surveyed::yes) {
                dispatcher.survey.start_after(ring, party.tuning, ring.edit(*print),
                                              before != nullptr ? *before : *print);
            }
            before = print;
        }
        extended_to = ring.newest()->id;
        ring.release_all();
        if (party.tuning.config.shortcuts == Shortcuts::worthwhile || party.tuning.proves()) {
            ring.keep(extended_to);
            for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
                keep_route(ring, party.roster[i].follower);
            }
        }
    }

    /// Followers close to a leader that stops, starts or turns sharply react at once instead of at their next turn.
    void startle() {
        const Leader<S>& leader = party.leader;
        const S jolt = party.tuning.config.max_speed * S(0.4);
        if (length2(leader.velocity - usual_velocity) < jolt * jolt) {
            usual_velocity = usual_velocity + (leader.velocity - usual_velocity) * lesser(S(1), 4 * party.dt);
            return;
        }
        usual_velocity = leader.velocity;
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            if (party.roster[i].distance < 2 * party.tuning.follow_distance) {
                party.bodies.wake(i);
            }
        }
    }

    FootprintId extended_to;
    Flat<S> usual_velocity;
    S since_separation = 0;
};

}  // namespace retinue::detail
