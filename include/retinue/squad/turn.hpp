// What the steps of one follower's decision share.
#pragma once

#include "../follow/machine.hpp"
#include "party.hpp"

namespace retinue::detail {

template <Real S>
struct Turn {
    Turn(Party<S>& group, const FollowMachine<S>& decider, std::uint32_t index)
        : party(group),
          tuning(group.tuning),
          machine(decider),
          member(group.roster[index]),
          follower(member.follower),
          self(index),
          intent(group.bodies.intent(index)),
          gait(group.bodies.gait(index)) {}

    Party<S>& party;
    const Tuning<S>& tuning;
    const FollowMachine<S>& machine;
    Member<S>& member;
    Follower<S>& follower;
    std::uint32_t self;
    /// As they were before this decision.
    Intent<S> intent;
    Gait<S> gait;
    Senses<S> senses;
};

}  // namespace retinue::detail
