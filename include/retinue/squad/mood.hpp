// What has lately happened to a group as a whole, which sets how its members treat each other.
#pragma once

#include "../core/math.hpp"

namespace retinue::detail {

template <Real S>
class Mood {
  public:
    /// A follower has stalled among others for `seconds`.
    void note_stall(S seconds) { solidity_ = lesser(solidity_ + seconds, S(15)); }
    /// A follower is still far from its slot.
    void note_queue() { queueing_for_ = S(0.5); }
    /// A follower is trying to get past others to a slot that it could stand on.
    void note_squeeze() { squeezing_for_ = S(0.3); }
    /// Followers may be out of order for `seconds`, because one is making way or taking a corner.
    void note_scramble(S seconds) { scrambling_for_ = greater(scrambling_for_, seconds); }

    void fade(S seconds) {
        solidity_ = greater(solidity_ - 2 * seconds, S(0));
        queueing_for_ -= seconds;
        squeezing_for_ -= seconds;
        scrambling_for_ -= seconds;
    }

    [[nodiscard]] bool stalling() const { return solidity_ > 0; }
    /// True if several followers keep stalling among others, so that their bodies must be solid and should not press.
    [[nodiscard]] bool solid() const { return solidity_ > 1; }
    /// True if that has gone on for long.
    [[nodiscard]] bool jammed() const { return solidity_ > 10; }
    [[nodiscard]] bool queueing() const { return queueing_for_ > 0; }
    [[nodiscard]] bool squeezing() const { return squeezing_for_ > 0; }
    [[nodiscard]] bool scrambling() const { return scrambling_for_ > 0; }

  private:
    S solidity_ = 0;
    S queueing_for_ = 0;
    S squeezing_for_ = 0;
    S scrambling_for_ = 0;
};

}  // namespace retinue::detail
