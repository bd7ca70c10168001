// The front door: a leader's followers, in the game's own vector type.
#pragma once

#include <optional>
#include <span>

#include "core.hpp"

namespace retinue {

/// Positions go in and wanted velocities come out; it never moves a body itself. It allocates only when constructed,
/// shares nothing with other squads, and a copy goes on identically. Positions are at the feet.
template <Vector V>
class Squad {
  public:
    using Scalar = ScalarOf<V>;

    /// If `config` is refused, `config_error()` says why and every call answers `Result::invalid_config`.
    explicit Squad(const Config<Scalar>& config = {}, const Allocator& allocator = {})
        : engine_(config, VectorTraits<V>::dimensions, allocator) {}

    Squad(const Squad& other) : engine_(other.engine_) { engine_.check_memory(); }
    /// A squad that has been moved from answers `Result::out_of_memory` until it is assigned to.
    Squad(Squad&& other) noexcept : engine_(std::move(other.engine_)) { other.engine_.check_memory(); }
    ~Squad() = default;

    /// Allocates nothing if both squads were made with the same capacities.
    Squad& operator=(const Squad& other) {
        if (this != &other) {
            engine_ = other.engine_;
            engine_.check_memory();
        }
        return *this;
    }

    Squad& operator=(Squad&& other) noexcept {
        engine_ = std::move(other.engine_);
        other.engine_.check_memory();
        return *this;
    }

    // ---- Settings

    [[nodiscard]] const Config<Scalar>& config() const { return party().tuning.config; }
    [[nodiscard]] ConfigError config_error() const { return engine_.error; }
    /// Changes settings at run time. `max_followers`, `max_footprints` and `up` cannot change.
    ConfigError configure(const Config<Scalar>& config) { return engine_.configure(config); }

    /// Cheap enough to call before every update.
    Result set_casts_per_update(std::uint32_t casts) {
        if (engine_.health != Result::ok || casts > cast_limit) {
            return refusal(Result::bad_value);
        }
        party().tuning.config.casts_per_update = casts;
        return Result::ok;
    }

    Result set_formation(Formation formation) {
        Config<Scalar> changed = config();
        changed.formation = formation;
        return engine_.health != Result::ok || configure(changed) ? refusal(Result::bad_value) : Result::ok;
    }

    /// The game's own slots, which are copied. Followers beyond them form a cluster.
    Result set_formation(std::span<const Offset<Scalar>> offsets) {
        const Result result = engine_.health == Result::ok ? party().seating.set_offsets(offsets) : engine_.health;
        return result == Result::ok ? set_formation(Formation::custom) : result;
    }

    // ---- Followers

    /// The handle's `result()` says if the follower was refused. It may start anywhere, however far away.
    FollowerId add(const V& position, const FollowerSettings<Scalar>& settings = {}) {
        return engine_.add(local(position), settings.radius.value_or(config().radius),
                           settings.max_speed.value_or(config().max_speed));
    }

    Result remove(FollowerId id) {
        return with(id, [&](std::uint32_t i) { engine_.remove(i); });
    }

    /// Moves a follower to `other` and returns its handle there. If that squad refuses it, it stays here.
    FollowerId transfer(FollowerId id, Squad& other) {
        if (!contains(id) || &other == this) {
            return contains(id) ? id : FollowerId(refusal(Result::stale_handle));
        }
        const Follower<Scalar>& follower = party().roster[id.index()].follower;
        const FollowerId moved =
            other.add(world(party().bodies.position(id.index())), {follower.radius, follower.max_speed});
        if (moved) {
            remove(id);
        }
        return moved;
    }

    [[nodiscard]] bool contains(FollowerId id) const { return party().roster.knows(id); }
    [[nodiscard]] std::uint32_t size() const { return engine_.health == Result::ok ? party().roster.size() : 0; }

    Result set_max_speed(FollowerId id, Scalar speed) {
        if (!detail::sensible_size(speed)) {
            return refusal(Result::bad_value);
        }
        return with(id, [&](std::uint32_t i) { detail::set_max_speed(party(), i, speed); });
    }

    /// Keeps a follower on `slot`. Whoever had it takes this follower's.
    Result pin(FollowerId id, SlotIndex slot) {
        return contains(id) ? detail::pin(party(), id.index(), static_cast<std::uint32_t>(slot))
                            : refusal(Result::stale_handle);
    }

    Result unpin(FollowerId id) {
        return with(id, [&](std::uint32_t i) {
            party().seating.unpin(i);
            party().wake(i);
        });
    }

    /// Tells a follower to stay where it is. Its way back is kept.
    Result wait(FollowerId id) {
        return with(id, [&](std::uint32_t i) { detail::order(party(), i, Mode::waiting, Reason::ordered); });
    }

    Result resume(FollowerId id) {
        return with(id, [&](std::uint32_t i) {
            if (party().roster[i].follower.mode == Mode::waiting) {
                detail::order(party(), i, Mode::footprint, Reason::route);
            }
        });
    }

    // ---- Every tick

    /// A follower given a bad position stops until it gets a good one.
    RETINUE_INLINE Result set_position(FollowerId id, const V& position) {
        const Point<Scalar> p = to_point(position, config().up);
        if (RETINUE_USUALLY(party().roster.knows_below(id, engine_.direct_end) && detail::usable(p))) {
            if constexpr (VectorTraits<V>::dimensions == 2) {
                party().bodies.set_flat(id.index(), p.flat);
            } else {
                party().bodies.set_position(id.index(), p);
            }
            return Result::ok;
        }
        if (party().roster.knows_below(id, engine_.dozing_end) && detail::undisturbed(party(), id.index(), p)) {
            return Result::ok;
        }
        return contains(id) ? detail::take_position(engine_, id.index(), p.flat.x, p.flat.y, p.height)
                            : refusal(Result::stale_handle);
    }

    /// Optional: tells that a body is against an obstacle, until it is told otherwise.
    Result set_contact(FollowerId id, Contact contact) {
        return with(id, [&](std::uint32_t i) { party().roster[i].contact = contact; });
    }

    /// Advances by `dt` seconds, calling `can_walk(from, to, radius)` at most `casts_per_update` times.
    template <WalkCallback<V> CanWalk>
    UpdateReport update(Scalar dt, const V& leader_position, const V& leader_forward, CanWalk&& can_walk) {
        const auto ask = [&](const Cast<Scalar>& cast) -> bool {
            return static_cast<bool>(can_walk(world(cast.from), world(cast.to), cast.radius));
        };
        const auto call = [](const void* context, const Cast<Scalar>& cast) {
            return (*static_cast<decltype(&ask)>(context))(cast);
        };
        return advance(dt, leader_position, leader_forward, {call, &ask});
    }

    /// The same with deferred casts: fetch the report's `casts` with `request`, and `answer` them when you can.
    UpdateReport update(Scalar dt, const V& leader_position, const V& leader_forward) {
        return advance(dt, leader_position, leader_forward, {});
    }

    /// Cast number `index` of the last update, or nothing if it had no such cast.
    [[nodiscard]] std::optional<CastRequest<V>> request(std::uint32_t index) const {
        if (index >= engine_.log.fresh_count()) {
            return std::nullopt;
        }
        const Entry& entry = engine_.log.fresh(index);
        return CastRequest<V>{entry.id, world(entry.cast.from), world(entry.cast.to), entry.cast.radius};
    }

    /// Answers may come late, in any order, or never.
    Result answer(CastId id, Verdict verdict) {
        Entry* entry = nullptr;
        const Result result = engine_.health == Result::ok ? engine_.log.find(id, entry) : engine_.health;
        if (result == Result::ok) {
            engine_.answer(*entry, detail::lesser(verdict, Verdict::unanswered));
        }
        return result;
    }

    /// The velocity to give the body: level, finite, and zero for a stale handle.
    [[nodiscard]] RETINUE_INLINE V velocity(FollowerId id) const {
        if (RETINUE_USUALLY(party().roster.knows_below(id, engine_.direct_end))) {
            return to_vector<V>({party().bodies.velocity(id.index()), 0}, config().up);
        }
        if (id.index() < engine_.dozing_end || !contains(id)) {
            return to_vector<V>({});
        }
        return world(party().bodies.velocity(id.index()));
    }

    /// A steady unit direction to turn the model to, or zero for a stale handle.
    [[nodiscard]] V facing(FollowerId id) const {
        return world(contains(id) ? party().bodies.facing(id.index()) : Flat<Scalar>{});
    }

    // ---- Events and queries

    [[nodiscard]] FollowerState<V> state(FollowerId id) const {
        if (!contains(id)) {
            const V zero = world(Flat<Scalar>{});
            return {refusal(Result::stale_handle), Mode::lost, Reason::no_way, zero, zero, SlotIndex{}, zero, 0, {}};
        }
        const std::uint32_t i = id.index();
        const Follower<Scalar>& follower = party().roster[i].follower;
        return {Result::ok,
                follower.mode,
                follower.reason,
                world(party().bodies.position(i)),
                world(follower.to),
                SlotIndex{party().seating.slot_of(i)},
                world(engine_.slot_position(i)),
                party().roster[i].distance,
                follower.target};
    }

    /// True if everyone who has not been told to wait is near their slot, or as near as they can get.
    [[nodiscard]] bool gathered() const { return detail::gathered(party()); }

    /// Events wait until they are read, however many there are. One that repeats meanwhile is reported once.
    std::optional<Event<V>> next_event() {
        if (engine_.health != Result::ok || party().events.empty()) {
            return std::nullopt;
        }
        const auto [i, kind] = party().events.pop();
        const detail::Segment<Scalar> segment = detail::segment_of(party(), i, kind);
        return Event<V>{
            kind,       party().roster.id(i), party().roster[i].follower.mode, world(segment.from), world(segment.to),
            segment.tag};
    }

    EventBatch take_events(std::span<Event<V>> buffer) {
        EventBatch batch{engine_.health};
        for (; batch.result == Result::ok && !party().events.empty(); ++batch.count) {
            if (batch.count == buffer.size()) {
                return {Result::more_events, batch.count};
            }
            buffer[batch.count] = *next_event();  // NOLINT(bugprone-unchecked-optional-access): the queue is not empty.
        }
        return batch;
    }

    /// The footprints, in the squad's own coordinates, which are the world's until `carry` or `shift_origin`.
    [[nodiscard]] const FootprintRing<Scalar>& trail() const { return party().ring; }

    // ---- Links and the leader

    /// The leader starts a jump, a climb or the like, from where it was at the last update.
    Result begin_link(LinkTag tag) {
        return engine_.health == Result::ok ? detail::begin_link(party(), tag) : engine_.health;
    }

    /// The link ends where the leader is at the next update.
    Result end_link() { return engine_.health == Result::ok ? party().recorder.end_link() : engine_.health; }

    /// The game has taken a follower along the link that it asked for.
    Result finish_link(FollowerId id) {
        return contains(id) ? detail::finish_link(party(), id.index()) : refusal(Result::stale_handle);
    }

    /// The leader did not walk to its next position. The trail is dropped, and every follower asks for a warp.
    Result leader_teleported() { return announce(detail::LeaderNews::teleported); }

    /// The next position is another leader's. The trail is kept, and followers walk over if there is a way.
    Result change_leader() { return announce(detail::LeaderNews::replaced); }

    // ---- Lost followers

    /// Turns down the spot on offer. The follower goes on looking for a way; `request_rescue` asks for another.
    Result refuse_rescue(FollowerId id) {
        return contains(id) ? detail::refuse_rescue(party(), id.index()) : refusal(Result::stale_handle);
    }

    /// Asks for a checked spot near the leader, which comes as `EventKind::warp_requested` if one is found.
    Result request_rescue(FollowerId id) {
        return with(id, [&](std::uint32_t i) {
            party().want_rescue(i, detail::Rescue::wanted);
            party().wake(i);
        });
    }

    /// Hands a follower the corners of a path from the game's own pathfinder, ending at the leader or on its trail.
    Result give_path(FollowerId id, std::span<const V> path) {
        if (!contains(id)) {
            return refusal(Result::stale_handle);
        }
        return detail::give_path(party(), id.index(), path.size(), [&](std::size_t n) { return local(path[n]); });
    }

    // ---- A changing world

    /// Something within `radius` of `centre` has changed. What was proved there is cast again before it is used.
    Result invalidate(const V& centre, Scalar radius) {
        const Point<Scalar> p = local(centre);
        if (engine_.health != Result::ok || !detail::usable(p) || !detail::usable(radius) || radius < 0) {
            return refusal(detail::usable(p) ? Result::bad_value : Result::bad_position);
        }
        party().rouse();
        engine_.invalidate(
            detail::Region<Scalar>::spanning(p, p, radius + config().radius, radius + party().tuning.floor_gap));
        return Result::ok;
    }

    /// The game has added `offset` to every position in the world.
    Result shift_origin(const V& offset) {
        const Result result = move_frame(offset);
        if (result == Result::ok) {
            detail::shift(engine_, engine_.frame.recentre());
        }
        return result;
    }

    /// The platform that the leader stands on has moved by `offset`. Call it before setting positions.
    Result carry(const V& offset) {
        const Result result = move_frame(offset);
        if (result == Result::ok) {
            engine_.note_ride(detail::distance(to_point(offset, config().up), {}));
        }
        return result;
    }

    /// The same for a platform that has also turned about `pivot`, given after the move, so that what pointed along
    /// `before` now points along `after`.
    Result carry(const V& offset, const V& pivot, const V& before, const V& after) {
        const Flat<Scalar> from = level_direction(before);
        const Flat<Scalar> to = level_direction(after);
        const Point<Scalar> centre = to_point(pivot, config().up);
        if (from == Flat<Scalar>{} || to == Flat<Scalar>{} || !detail::usable(centre)) {
            return refusal(detail::usable(centre) ? Result::bad_value : Result::bad_position);
        }
        const Result result = carry(offset);
        if (result == Result::ok) {
            engine_.frame.rotate(centre.flat, {detail::dot(from, to), detail::cross(from, to)});
            engine_.note_ride(detail::length(to - from) * party().tuning.link_cost);
        }
        return result;
    }

  private:
    using Entry = detail::LoggedCast<Scalar>;
    friend struct detail::Inspector;

    RETINUE_INLINE UpdateReport advance(Scalar dt, const V& leader_position, const V& leader_forward,
                                        const detail::Caster<Scalar>& caster) {
        return engine_.update(dt, local(leader_position), engine_.frame.to_local(level_direction(leader_forward)),
                              caster);
    }

    template <std::invocable<std::uint32_t> Action>
    Result with(FollowerId id, Action action) {
        if (!contains(id)) {
            return refusal(Result::stale_handle);
        }
        action(id.index());
        return Result::ok;
    }

    Result move_frame(const V& offset) {
        const Point<Scalar> by = to_point(offset, config().up);
        if (engine_.health != Result::ok || !detail::usable(by)) {
            return refusal(Result::bad_position);
        }
        engine_.frame.translate(by);
        engine_.choose_intake();
        return Result::ok;
    }

    Result announce(detail::LeaderNews news) {
        party().news = news;
        party().rouse();
        return engine_.health;
    }

    /// `reason`, unless the whole squad is unusable.
    [[nodiscard]] Result refusal(Result reason) const { return engine_.health == Result::ok ? reason : engine_.health; }

    /// The unit direction of `v` in the world's ground plane, or zero if it has none.
    [[nodiscard]] Flat<Scalar> level_direction(const V& v) const {
        const Point<Scalar> p = to_point(v, config().up);
        if (RETINUE_USUALLY(std::fabs(detail::length2(p.flat) - 1) < Scalar(1e-4))) {
            return p.flat;
        }
        return detail::usable(p) ? detail::unit_or(p.flat, {}) : Flat<Scalar>{};
    }

    [[nodiscard]] RETINUE_INLINE Point<Scalar> local(const V& v) const {
        return engine_.frame.to_local(to_point(v, config().up));
    }
    [[nodiscard]] RETINUE_INLINE V world(Point<Scalar> p) const {
        return to_vector<V>(engine_.frame.to_world(p), config().up);
    }
    [[nodiscard]] RETINUE_INLINE V world(Flat<Scalar> way) const {
        return to_vector<V>({engine_.frame.to_world(way), 0}, config().up);
    }
    detail::Party<Scalar>& party() { return engine_.party; }
    [[nodiscard]] const detail::Party<Scalar>& party() const { return engine_.party; }

    SquadCore<Scalar> engine_;
};

}  // namespace retinue
