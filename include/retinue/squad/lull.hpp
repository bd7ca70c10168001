// A few updates in which a party only steers, because its leader goes on as it did.
#pragma once

#include "../core/math.hpp"

namespace retinue::detail {

/// Following the leader and finding nothing due would be a good part of what an update costs a party. In a lull that
/// is put off, and the update that ends it takes in the whole stretch at once.
template <Real S>
class Lull {
  public:
    /// Covers the updates before the one that is nearest to `seconds` from now.
    void begin(S seconds, S dt) { left_ = greater(seconds - dt * S(1.5), S(0)); }
    void cut_short() { left_ = 0; }
    [[nodiscard]] bool lasts() const { return left_ > 0; }
    [[nodiscard]] S left() const { return left_; }

    /// Seconds that have not been taken in yet.
    [[nodiscard]] S owed() const { return owed_; }
    void pass(S dt) {
        left_ -= dt;
        owed_ += dt;
    }
    /// Ends it, and returns what was owed.
    S close() {
        const S owed = owed_;
        left_ = owed_ = 0;
        return owed;
    }

  private:
    S left_ = 0;
    S owed_ = 0;
};

}  // namespace retinue::detail
