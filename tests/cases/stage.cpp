#include "stage.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace cases {
namespace {

Level staged(const Level& drawn, const Variant& variant) {
    Level level = drawn;
    for (int y = 0; variant.hand == Hand::mirrored && y < drawn.height(); ++y) {
        for (int x = 0; x < drawn.width(); ++x) {
            level.paint(x, y, drawn.cell(x, drawn.height() - 1 - y));
        }
    }
    level.set_rotation(variant.degrees / 360 * sandbox::full_turn);
    return level;
}

Vec2 handed(Vec2 cell, const Level& level, Hand hand) {
    return hand == Hand::mirrored ? Vec2{cell.x, static_cast<float>(level.height() - 1) - cell.y} : cell;
}

}  // namespace

Stage::Stage(const Variant& variant, const Level& level, Vec2 start, const Config& config, Vec2 forward)
    : Scene(staged(level, variant), {}, config),
      variant_(variant),
      caption_(Catch::MessageBuilder("INFO", CATCH_INTERNAL_LINEINFO, Catch::ResultWas::Info) << variant),
      walked_(config.max_followers) {
    world.leader = {at(start), along(forward)};
    dt = 1 / variant.hertz;
    after_step = [this](Scene&) { take_note(); };
}

Vec2 Stage::at(Vec2 cell) const {
    return world.level.to_world(handed(cell + variant_.nudge, world.level, variant_.hand));
}

Vec2 Stage::cell_of(Vec2 position) const {
    return handed(world.level.to_grid(position), world.level, variant_.hand) - variant_.nudge;
}

FollowerId Stage::spawn(Vec2 cell, const retinue::FollowerSettings<float>& settings) {
    const FollowerId id = add(at(cell), settings);
    REQUIRE(id.result() == Result::ok);
    return id;
}

void Stage::line_up(int count, Vec2 step) {
    for (int i = 1; i <= count; ++i) {
        spawn(cell_of(world.leader.position) + step * static_cast<float>(i));
    }
}

sandbox::BlockId Stage::put(sandbox::Block block) {
    block.centre = handed(block.centre, world.level, variant_.hand);
    return world.level.add(block);
}

void Stage::set_slot(float back, float aside) {
    const std::array slots{retinue::Offset<float>{back, variant_.hand == Hand::mirrored ? aside : -aside}};
    REQUIRE(squad.set_formation(slots) == Result::ok);
}

Route Stage::route(const Path& waypoints, float speed) const {
    Route way(world.leader);
    for (const Vec2 waypoint : waypoints) {
        way.walk_to(at(waypoint), speed * variant_.pace);
    }
    return way;
}

void Stage::hold(FollowerId id, float seconds) {
    body(id).held = true;
    releases_.emplace_back(id, time() + seconds);
}

float Stage::wait_until(const std::function<bool()>& done, float patience) {
    const float start = time();
    while (!done()) {
        if (time() - start > patience) {
            return sandbox::unreachable;
        }
        step(dt, sandbox::Phase::resting);
    }
    return time() - start;
}

std::vector<Heard> Stage::heard(EventKind kind, std::optional<FollowerId> id) const {
    std::vector<Heard> found = heard_;
    std::erase_if(found, [&](const Heard& event) { return event.kind != kind || (id && event.follower != *id); });
    return found;
}

std::string Stage::stragglers_after(float seconds, Nearness nearness) {
    rest(seconds);
    const float since = time();
    const std::vector<float> walked_before = walked_;
    rest(2);
    const std::vector<bool> near = with_leader(world);
    std::ostringstream report;
    for (std::size_t i = 0; i < followers().size(); ++i) {
        const FollowerId id = followers()[i];
        const std::vector<Heard> changes = heard(EventKind::mode_changed, id);
        const char* fault = mode(id) > Mode::footprint ? "is in trouble" : nullptr;
        fault = !changes.empty() && changes.back().time > since ? "still changes mode" : fault;
        fault = walked(id) > walked_before[id.index()] || body(id).wanted != Vec2{} ? "is not at rest" : fault;
        const bool close =
            near[i] || (nearness == Nearness::short_walk &&
                        length(shortest_path(world.level, body(id).position, world.leader.position)) < 8);
        fault = close ? fault : "is not with the leader";
        fault = body(id).fallen ? "fell" : fault;
        if (fault != nullptr) {
            report << "follower " << i << " " << fault << " at (" << where(id).x << ", " << where(id).y
                   << "): " << describe(mode(id)) << ", " << describe(squad.state(id).reason) << ". ";
        }
    }
    return report.str();
}

std::vector<Vec2> Stage::shape() const {
    std::vector<Vec2> offsets;
    offsets.reserve(followers().size());
    for (const FollowerId id : followers()) {
        offsets.push_back(where(id) - cell_of(world.leader.position));
    }
    return offsets;
}

float Stage::tightest() const {
    float least = sandbox::unreachable;
    for (std::size_t i = 0; i < world.bodies.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, distance(world.bodies[i].position, world.bodies[j].position));
        }
    }
    return least;
}

void Stage::take_note() {
    while (const std::optional<retinue::Event<Vec2>> event = squad.next_event()) {
        heard_.push_back({*event, time()});
    }
    for (std::size_t i = 0; i < followers().size(); ++i) {
        walked_[followers()[i].index()] += length(world.bodies[i].velocity) * dt;
    }
    std::erase_if(releases_, [this](const std::pair<FollowerId, float>& release) {
        body(release.first).held = time() < release.second;
        return !body(release.first).held;
    });
    if (watch) {
        watch();
    }
}

}  // namespace cases
