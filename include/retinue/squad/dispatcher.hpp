// Shares one update's casts among everything that wants them.
#pragma once

#include "../casts/ground_survey.hpp"
#include "../casts/shortcut_search.hpp"
#include "../follow/scout.hpp"
#include "claims.hpp"
#include "rescue.hpp"

namespace retinue::detail {

/// Each kind of asker gets one cast in turn, and the turn carries over to the next update, so none starves even at
/// one cast an update. Every cast goes out through `propose` and comes back through `receive`, at once or later.
template <Real S>
class Dispatcher {
  public:
    RETINUE_RARE Dispatcher(const FootprintRing<S>& ring, int dimensions, const Allocator& allocator)
        : search(ring, allocator), survey(dimensions) {}

    void begin_update(const Party<S>& party) {
        search.begin_update(party.tuning, party.dt);
        spent_ = party.straggling ? 0 : 1U << shortcuts;
    }

    /// A bit for each kind that may want a cast.
    [[nodiscard]] RETINUE_INLINE unsigned waiting(const Party<S>& party) const {
        const auto bit = [](bool wants, Kind kind) { return static_cast<unsigned>(wants) << kind; };
        unsigned bits = bit(!party.askers.empty(), askers) | bit(survey.has_work(party.ring), ground) |
                        bit(search.has_work(party.ring), shortcuts);
        if ((party.seekers.size() | party.stranded.size() | party.castaways.size()) != 0 ||
            scout_.client() != no_index) {
            bits |=
                bit(!party.seekers.empty(), seekers) | bit(rescue_.has_work(party), rescues) |
                bit(!scout_.awaiting_answer() && (scout_.client() != no_index || !party.stranded.empty()), scouting);
        }
        return bits & ~spent_;
    }

    /// Gives the next of the `waiting` kinds its turn. Returns true if it has filled in a cast for the engine.
    RETINUE_INLINE bool propose(Party<S>& party, unsigned waiting, Cast<S>& cast) {
        const unsigned later = waiting >> turn_ << turn_;
        const auto kind = static_cast<Kind>(std::countr_zero(later != 0 ? later : waiting));
        // While ground is being proved for a crowd, that gets more of them going than any other cast would.
        const bool for_crowd = party.seekers.size() > crowd && kind == ground;
        const bool keeps_turn = for_crowd && ++ground_turns_ % 18 != 0;
        turn_ = kind + (keeps_turn ? 0U : 1U);
        if (!propose_for(kind, party, cast)) {
            spent_ |= 1U << kind;
            return false;
        }
        const Verdict verdict =
            for_crowd && already_proved(party.ring, cast) ? Verdict::clear : cast.obvious(party.tuning);
        if (verdict != Verdict::unanswered) {
            receive(party, cast, verdict);
            // Answers that cost no cast must not go on for ever either.
            spent_ |= ++free_answers_ % 64 == 0 ? 1U << kind : 0U;
        }
        return verdict == Verdict::unanswered;
    }

    void receive(Party<S>& party, const Cast<S>& cast, Verdict verdict) {
        if (cast.purpose == Purpose::ground) {
            survey.receive(party.ring, cast, verdict);
        } else if (cast.purpose == Purpose::shortcut) {
            search.receive(party.ring, party.tuning, cast, verdict);
        } else if (cast.purpose == Purpose::rescue) {
            rescue_.receive(party, cast, verdict);
        } else if (cast.purpose == Purpose::scout) {
            receive_for_scout(party, cast, verdict);
        } else {
            receive_for_follower(party, cast, verdict);
        }
    }

    void shift(Point<S> by) {
        survey.shift(by.flat);
        scout_.stop();
    }

    /// Drops any work for a follower that is leaving.
    void forget(std::uint32_t follower) {
        if (scout_.client() == follower) {
            scout_.stop();
        }
    }

    ShortcutSearch<S> search;
    GroundSurvey<S> survey;

  private:
    enum Kind : std::uint8_t { askers, ground, seekers, shortcuts, scouting, rescues };

    bool propose_for(Kind kind, Party<S>& party, Cast<S>& cast) {
        switch (kind) {
            case askers: return propose_for_follower(party, party.askers, cast);
            case ground: return survey.propose(party.ring, party.tuning, cast);
            case seekers: return propose_for_follower(party, party.seekers, cast);
            case shortcuts: return search.propose(party.ring, party.tuning, cast);
            case scouting: return propose_for_scout(party, cast);
            case rescues: return propose_for_rescue(party, cast);
        }
        return false;
    }

    static bool propose_for_follower(Party<S>& party, IndexSet& queue, Cast<S>& cast) {
        for (int tries = 0; tries < 64 && !queue.empty(); ++tries) {
            const std::uint32_t i = cast.owner = queue.pop();
            Follower<S>& follower = party.roster[i].follower;
            if (follower.asked == Purpose::none &&
                propose_errand(party.world(), follower, party.bodies.position(i), cast)) {
                return true;
            }
            if (follower.errand == Purpose::scout) {
                party.queue_errand(i);
            }
        }
        return false;
    }

    RETINUE_RARE bool propose_for_scout(Party<S>& party, Cast<S>& cast) {
        while (scout_.client() == no_index) {
            if (party.stranded.empty()) {
                return false;
            }
            const std::uint32_t i = party.stranded.pop();
            // A large squad always has someone on a detour, and cannot afford to look into each.
            if (party.roster[i].follower.need != Need::nothing || party.roster.size() <= 32) {
                scout_.start(party.world(), i, party.roster[i].follower, party.bodies.position(i));
            }
        }
        return scout_.propose(party.world(), party.roster[scout_.client()].follower, cast);
    }

    RETINUE_RARE bool propose_for_rescue(Party<S>& party, Cast<S>& cast) {
        for (int tries = 0; tries < 4 && rescue_.has_work(party); ++tries) {
            if (rescue_.propose(party, cast)) {
                return true;
            }
        }
        return false;
    }

    RETINUE_RARE void receive_for_scout(Party<S>& party, const Cast<S>& cast, Verdict verdict) {
        const std::uint32_t i = scout_.client();
        if (scout_.expects(cast) && scout_.receive(party.world(), party.roster[i].follower, party.bodies.position(i),
                                                   cast, verdict) == Urgency::decide_now) {
            party.wake(i);
        }
    }

    void receive_for_follower(Party<S>& party, const Cast<S>& cast, Verdict verdict) {
        const std::uint32_t i = cast.owner;
        if (receive_errand(party.world(), party.roster[i].follower, party.bodies.position(i), cast, verdict) ==
            Urgency::decide_now) {
            party.wake(i);
            if (cast.purpose == Purpose::join && party.seekers.size() > crowd && !survey.working_on(party.claim) &&
                survey.has_room()) {
                claim_ground(party, survey, cast);
            }
        }
        party.queue_errand(i);
        if (verdict == Verdict::blocked && cast.purpose >= Purpose::way && cast.purpose <= Purpose::obstacle &&
            !party.crowded()) {
            wake_the_unaware(party);
        }
    }

    /// What has shut one member's way concerns those who are cruising behind it.
    RETINUE_RARE static void wake_the_unaware(Party<S>& party) {
        for (std::uint32_t i = 0; i < party.roster.end(); ++i) {
            if (party.roster.present(i) && party.roster[i].follower.need == Need::nothing) {
                party.wake(i);
            }
        }
    }

    /// More followers than this waiting to join get ground proved under them.
    static constexpr std::uint32_t crowd = 96;

    Scout<S> scout_;
    RescueSearch<S> rescue_;
    unsigned turn_ = 0;
    unsigned ground_turns_ = 0;
    /// A bit for each kind that has nothing more to ask in this update.
    unsigned spent_ = 0;
    std::uint32_t free_answers_ = 0;
};

}  // namespace retinue::detail
