// Every public call of a squad, mixed at random. A second squad gets the same calls and has to answer alike.
#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cstring>
#include <glm/geometric.hpp>
#include <retinue/debug_draw.hpp>
#include <retinue/retinue.hpp>
#include <sandbox/generate.hpp>
#include <string_view>
#include <utility>

#include "heap.hpp"
#include "random_input.hpp"

namespace {

using namespace retinue;
using testing::RandomInput;
using testing::Temper;
using Scalar = RandomInput::Scalar;
using Vec = RandomInput::Vec;

/// A squad, the game's bodies, and a digest of everything that the squad has said.
class Game {
  public:
    Game(sandbox::Seed seed, Temper temper, const sandbox::Level& level, const Allocator& allocator)
        : random_(seed, temper), level_(&level), squad_(first_config(), allocator), annex_(squad_) {
        const sandbox::Vec2 start = random_spot(level, random_);
        leader_ = {start.x, 0, start.y};
        for (std::uint32_t i = random_.up_to(squad_.config().max_followers); i > 0; --i) {
            add();
        }
    }

    void play_tick() {
        const float busyness = ticks_++ / 128 % 2 == 0 ? 0.4F : 0.02F;
        while (random_.chance(busyness)) {
            random_.chance(0.5F) ? command_follower() : command_squad();
        }
        const Scalar dt = random_.chance(0.9F) ? Scalar{1} / 30 : random_.pick<Scalar>({0, -1, 0.004F, 0.2F, 3});
        move_bodies(dt);
        update(random_.number(dt));
        if (random_.chance(0.7F)) {
            read_events();
        }
        read_followers();
    }

    /// The first invariant that did not hold, or an empty text.
    [[nodiscard]] std::string_view broken() const { return broken_; }
    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    [[nodiscard]] std::uint32_t casts() const { return casts_; }

    void line(const Vec& from, const Vec& to, Ink ink) {
        note(from);
        label(to, "", ink);
    }
    void point(const Vec& at, Scalar radius, Ink ink) { line(at, Vec(radius), ink); }
    void label(const Vec& at, const char* /*text*/, Ink ink) {
        note(at);
        note(ink);
    }

  private:
    struct Body {
        FollowerId id;
        Vec position{};
    };

    static constexpr std::uint32_t most_followers = 128;

    Config<Scalar> first_config() {
        Config<Scalar> capacities;
        capacities.max_followers = random_.pick<std::uint32_t>({1, 2, 4, 4, 7, 7, 16, 17, 30, most_followers});
        capacities.max_footprints = random_.pick<std::uint32_t>({3, 4, 10, 33, 160, 160});
        return random_.config_like(capacities);
    }

    void expect(bool holds, std::string_view invariant) { broken_ = holds || !broken_.empty() ? broken_ : invariant; }

    template <class T>
        requires std::is_scalar_v<T>
    void note(T value) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &value, sizeof value);
        digest_ = (digest_ ^ bits) * 0x100000001B3U + 1;
    }

    void note(const Vec& v, std::string_view invariant = "every output is finite") {
        for (const Scalar coordinate : {v.x, v.y, v.z}) {
            expect(std::isfinite(coordinate), invariant);
            note(coordinate);
        }
    }

    Vec near_leader() { return leader_ + random_.step(random_.chance(0.8F) ? 2 : 12); }

    void add() {
        FollowerSettings<Scalar> settings;
        if (random_.chance(0.2F)) {
            settings = {random_.number(random_.between(0.1F, 0.7F)), random_.number(random_.between(1, 9))};
        }
        const Vec position = random_.spoiled(near_leader());
        const FollowerId id = squad_.add(position, settings);
        note(id.result());
        if (id) {
            expect(!squad_.contains(bodies_[id.index()].id), "a new follower gets a new handle");
            bodies_[id.index()] = {id, position};
        }
    }

    void command_follower() {
        Body& body = bodies_[random_.up_to(squad_.config().max_followers - 1)];
        const FollowerId id = body.id;
        const std::array path{body.position, near_leader(), random_.spoiled(near_leader()), leader_};
        switch (random_.below(16)) {
            case 0: return note(squad_.remove(id));
            case 1: return note(squad_.set_max_speed(id, random_.number(random_.between(1, 9))));
            case 2: return note(squad_.pin(id, SlotIndex{random_.up_to(squad_.config().max_followers)}));
            case 3: return note(squad_.unpin(id));
            case 4: return note(squad_.wait(id));
            case 5:
            case 6: return note(squad_.resume(id));
            case 7: return note(squad_.set_contact(id, random_.pick({Contact::free, Contact::touching})));
            case 8: return note(squad_.finish_link(id));
            case 9: return note(squad_.refuse_rescue(id));
            case 10: return note(squad_.request_rescue(id));
            case 11: return note(squad_.give_path(id, std::span(path).first(random_.up_to(4))));
            case 12: return note(annex_.remove(squad_.transfer(id, annex_)));
            case 13: body.position += random_.step(3); return;
            default: return add();
        }
    }

    void command_squad() {
        const Vec offset = random_.spoiled(random_.step(0.5F));
        const std::array<Offset<Scalar>, 3> offsets{{{offset.x * 8, offset.z * 8}, {0, 0}, {offset.y, -2}}};
        switch (random_.below(20)) {
            case 0: return expect(!squad_.configure(random_.config_like(squad_.config())), "a valid config is taken");
            case 1: return note(squad_.set_casts_per_update(random_.pick<std::uint32_t>({0, 1, 8, 8, 70, 5000})));
            case 2: return note(squad_.set_formation(static_cast<Formation>(random_.up_to(9))));
            case 3: return note(squad_.set_formation(std::span(offsets).first(random_.up_to(3))));
            case 4: return note(squad_.begin_link(random_.pick({LinkTag::jump, LinkTag::first_custom})));
            case 5:
            case 6:
            case 7: return note(squad_.end_link());
            case 8: return note(random_.chance(0.3F) ? squad_.leader_teleported() : squad_.change_leader());
            case 9: return note(squad_.invalidate(leader_ + offset, random_.number(random_.between(-1, 9))));
            case 10: return note(squad_.shift_origin(offset));
            case 11: return note(squad_.carry(offset));
            case 12: return note(squad_.carry(offset, leader_, {1, 0, 0}, random_.spoiled({1, 0, offset.x / 4})));
            case 13: return note(squad_.answer(CastId{random_.up_to(1U << 20U)}, Verdict::clear));
            case 14: return draw(squad_, *this);
            case 15: deferring_ = !deferring_; return;
            case 16: leader_ = near_leader() + Vec(0, random_.pick<Scalar>({0, 0, 3, -3}), 0); return;
            case 17: lying_ = random_.chance(0.3F); return;
            default: stride_ = random_.chance(0.3F) ? Vec(0) : random_.step(6) + Vec(0, random_.pick({0, 0, 0, -2}), 0);
        }
    }

    bool can_walk(const Vec& from, const Vec& to, Scalar radius) {
        const auto on_level = [](const Vec& p) { return sandbox::Vec2{float(p.x), float(p.z)}; };
        if (lying_ || !(glm::length(from) + glm::length(to) + radius < 200)) {
            return random_.chance(0.6F);
        }
        return level_->can_walk(on_level(from), on_level(to), static_cast<float>(radius));
    }

    void check_cast(const Vec& from, const Vec& to, Scalar radius) {
        note(from, "a cast is finite");
        note(to, "a cast is finite");
        expect(from != to, "a cast has a length");
        expect(radius >= 0 && std::isfinite(radius), "a cast has a radius");
        ++casts_;
    }

    void move_bodies(Scalar dt) {
        if (glm::length(stride_) > 0 && !can_walk(leader_, leader_ + stride_ / Scalar{5}, 0.3F)) {
            stride_ = random_.step(6);
        } else {
            leader_ += stride_ * std::clamp<Scalar>(dt, 0, 0.2F);
        }
        for (Body& body : std::span(bodies_).first(squad_.config().max_followers)) {
            body.position += squad_.velocity(body.id) * std::max<Scalar>(dt, 0);
            body.position.y += (squad_.state(body.id).target.y - body.position.y) / 4;
            note(squad_.set_position(body.id, random_.spoiled(body.position)));
        }
    }

    void update(Scalar dt) {
        const Vec position = random_.spoiled(leader_);
        const Vec forward = random_.spoiled(stride_);
        const std::uint32_t casts_before = casts_;
        const auto callback = [&](const Vec& from, const Vec& to, Scalar radius) {
            check_cast(from, to, radius);
            return can_walk(from, to, radius);
        };
        const UpdateReport report =
            deferring_ ? squad_.update(dt, position, forward) : squad_.update(dt, position, forward, callback);
        for (std::uint32_t i = 0; deferring_ && squad_.request(i); ++i) {
            const CastRequest<Vec> request = *squad_.request(i);
            check_cast(request.from, request.to, request.radius);
            owed_[casts_ % owed_.size()] = request;
        }
        note(report.result);
        seated_ = report.result == Result::ok;
        expect(report.casts == casts_ - casts_before, "the report counts the casts");
        expect(report.casts <= squad_.config().casts_per_update, "the cap holds");
        for (std::optional<CastRequest<Vec>>& request : owed_) {
            if (request && random_.chance(0.5F)) {
                const Verdict truth =
                    can_walk(request->from, request->to, request->radius) ? Verdict::clear : Verdict::blocked;
                const Result result = squad_.answer(request->id, random_.chance(0.05F) ? Verdict::unanswered : truth);
                expect(result == Result::ok || result == Result::expired_cast, "a cast's id is recognised");
                request.reset();
            }
        }
    }

    void read_events() {
        std::array<Event<Vec>, 6> events{};
        const EventBatch batch = squad_.take_events(events);
        note(batch.result);
        for (const Event<Vec>& event : std::span(events).first(batch.count)) {
            react(event);
        }
        if (const std::optional<Event<Vec>> event = squad_.next_event()) {
            react(*event);
        }
    }

    void react(const Event<Vec>& event) {
        expect(squad_.contains(event.follower), "events name followers of the squad");
        note(event.kind);
        note(event.from, "an event is finite");
        note(event.to, "an event is finite");
        if (event.kind >= EventKind::link_requested && random_.chance(0.7F)) {
            bodies_[event.follower.index()].position = event.to;
            note(squad_.set_position(event.follower, event.to));
            note(squad_.finish_link(event.follower));
        }
    }

    void read_followers() {
        std::array<bool, most_followers> taken{};
        std::uint32_t count = 0;
        for (const Body& body : std::span(bodies_).first(squad_.config().max_followers)) {
            const FollowerState<Vec> state = squad_.state(body.id);
            note(squad_.velocity(body.id), "a velocity is finite");
            note(squad_.facing(body.id), "a facing is finite");
            note(state.target, "a target is finite");
            note(state.slot_position, "a slot's position is finite");
            note(Vec(state.distance), "a distance is finite");
            note(state.mode);
            note(state.reason);
            if (state.result != Result::ok) {
                continue;
            }
            ++count;
            const auto slot = static_cast<std::uint32_t>(state.slot);
            expect(squad_.velocity(body.id).y == 0, "a velocity is level");
            expect(std::abs(glm::length(squad_.facing(body.id)) - 1) < 0.01F, "a facing has unit length");
            expect(!seated_ || (slot < squad_.config().max_followers && !std::exchange(taken[slot], true)),
                   "each follower has a slot of its own");
        }
        expect(count == squad_.size(), "the size counts the followers");
        note(squad_.gathered());
    }

    RandomInput random_;
    const sandbox::Level* level_;
    Squad<Vec> squad_;
    Squad<Vec> annex_;
    std::array<Body, most_followers> bodies_{};
    std::array<std::optional<CastRequest<Vec>>, 24> owed_{};
    Vec leader_{};
    Vec stride_{3, 0, 1};
    std::string_view broken_;
    std::uint64_t digest_ = 0;
    std::uint32_t casts_ = 0;
    std::uint32_t ticks_ = 0;
    bool deferring_ = false;
    /// A newcomer may have to wait for a good update to get its slot.
    bool seated_ = false;
    /// The callback answers by tossing a coin.
    bool lying_ = false;
};

/// Returns how many casts were made.
std::uint32_t play(sandbox::Seed seed, Temper temper) {
    const sandbox::Level level = generate(sandbox::layouts[seed % sandbox::layouts.size()], 25, seed);
    testing::Arena arena;
    Game game(seed, temper, level, {});
    Game twin(seed, temper, level, arena.allocator());
    const std::size_t allocations = testing::heap_allocations() + arena.requests;
    int tick = 0;
    for (; tick < 500 && game.broken().empty() && game.digest() == twin.digest(); ++tick) {
        if (tick % 100 == 99) {
            // The twin runs ahead and is then rolled back.
            twin.play_tick();
            twin = game;
        }
        game.play_tick();
        twin.play_tick();
    }
    const std::size_t later_allocations = testing::heap_allocations() + arena.requests - allocations;
    CAPTURE(seed, temper, tick);
    CHECK(game.broken() == std::string_view());
    CHECK(game.digest() == twin.digest());
    CHECK(later_allocations == 0);
    return game.casts();
}

}  // namespace

TEST_CASE("Random calls keep the cap, finite outputs, no allocation and an identical copy", "[squad][property]") {
    const Temper temper = GENERATE(Temper::sane, Temper::careless, Temper::extreme);
    std::uint32_t casts = 0;
    for (sandbox::Seed seed = 1; seed <= 30; ++seed) {
        casts += play(seed, temper);
    }
    CHECK(casts > 5000);
}

TEST_CASE("Random calls, for as many seeds as there is patience", "[.soak]") {
    for (sandbox::Seed seed = 1000; seed < 10'000; ++seed) {
        play(seed, static_cast<Temper>(seed % 3));
    }
}
