// One point of the trail, and what is known about the ground and the ways there.
#pragma once

#include <cstdint>

#include "../core/box.hpp"
#include "../core/math.hpp"

namespace retinue {

/// Names a footprint for as long as it is kept. Ids only ever increase, so an overwritten one is detected.
class FootprintId {
  public:
    constexpr FootprintId() = default;
    constexpr FootprintId(std::uint64_t number, std::uint16_t index)
        : bits_{static_cast<std::uint32_t>(number << 16U | index), static_cast<std::uint32_t>(number >> 16U)} {}

    /// 1 for the first footprint, 2 for the second, and so on.
    [[nodiscard]] constexpr std::uint64_t number() const { return whole() >> 16U; }
    /// Its place in the ring's storage.
    [[nodiscard]] constexpr std::uint16_t index() const { return static_cast<std::uint16_t>(whole()); }
    constexpr explicit operator bool() const { return whole() != 0; }
    friend constexpr bool operator==(FootprintId a, FootprintId b) { return a.whole() == b.whole(); }

  private:
    [[nodiscard]] constexpr std::uint64_t whole() const { return std::uint64_t{bits_.high} << 32U | bits_.low; }

    /// Two halves, so that what holds an id needs no 8-byte alignment.
    struct Halves {
        std::uint32_t low = 0;
        std::uint32_t high = 0;
    } bits_;
};

/// What the leader did along a link. A game names its own from `first_custom` up.
enum class LinkTag : std::uint16_t { jump, ladder, door, first_custom };

/// What is known of the straight line between two footprints.
enum class Passage : std::uint8_t {
    open,      ///< It can be walked.
    unproved,  ///< It needs a cast before anyone walks it.
    blocked,   ///< The last cast failed.
    drop,      ///< The leader fell here, and followers may.
    link,      ///< Only the game can move a body along it.
};

/// Whether the ground round a footprint has been measured.
enum class Surveyed : std::uint8_t { no, wanted, under_way, yes };

template <Real S>
struct Way {
    FootprintId to;
    /// Its length, with any cost for a link or a drop.
    S cost = 0;
    LinkTag tag = LinkTag::jump;
    Passage passage = Passage::open;
};

template <Real S>
struct Footprint {
    FootprintId id;
    /// The way that the leader went on.
    Way<S> onward;
    /// A better way, if one is known. It always leads to a later footprint.
    Way<S> shortcut;
    /// The newest footprint's `progress` less this one's is the length of the best known route between them.
    /// Laying a footprint therefore changes no other.
    double progress = 0;
    /// Length of the trail up to here.
    double odometer = 0;
    /// When it was laid, in seconds.
    double time = 0;
    Point<S> position;
    /// Proved ground: a body's centre can be anywhere in it and walk straight to anywhere else in it.
    Box<S> ground;
    S ground_height = 0;
    /// The leader's smoothed direction of travel here.
    Flat<S> heading{1, 0};
    /// When a way from here was last cast, in seconds after `time`. It is negative if only inherited ground was.
    S checked = 0;
    /// Order along the trail: the number of this footprint, or of the one that its branch leads to.
    std::uint32_t rank = 0;
    std::uint32_t kept_in = 0;
    std::uint16_t older = 0;
    std::uint16_t newer = 0;
    Surveyed surveyed = Surveyed::no;

    /// False for a branch: a point off the leader's path that leads back to it.
    [[nodiscard]] bool on_trail() const { return rank == static_cast<std::uint32_t>(id.number()); }
};

}  // namespace retinue
