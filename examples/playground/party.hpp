// One squad and its bodies, with a record of what each tick cost.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <sandbox/scene.hpp>
#include <string>

namespace playground {

using Config = retinue::Config<float>;
using sandbox::Vec2;

/// What to do when the squad offers a lost follower a spot near the leader.
enum class Rescue : std::uint8_t { refuse, accept };

/// The latest two seconds of some figure, one value per tick.
class History {
  public:
    static constexpr std::size_t length = 120;

    void add(float value) { values_[count_++ % length] = value; }
    float mean() const;
    float most() const;
    const float* data() const { return values_.data(); }
    /// The index in `data` of the oldest value.
    std::size_t oldest() const { return count_ % length; }

  private:
    std::array<float, length> values_{};
    std::size_t count_ = 0;
};

struct Party {
    const char* name;
    sandbox::Scene scene;
    History casts{};
    /// Of `set_position`, `update` and `velocity`, casts included.
    History microseconds{};

    void step(sandbox::Pose leader, Rescue rescue);

    /// Changes settings on the fly. If they are refused, nothing changes.
    retinue::ConfigError configure(const Config& config);

    /// How many followers are in each mode, and how many have fallen, such as "5 slot, 1 lost".
    std::string summary() const;
};

}  // namespace playground
