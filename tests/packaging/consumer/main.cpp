// Succeeds if a follower keeps up with a leader that walks 20 m.
#include <cmath>
#include <retinue/retinue.hpp>

struct Vec {
    float x, y;
};

int main() {
    const float dt = 1.0F / 60;
    retinue::Squad<Vec> squad(retinue::Config<float>{});
    Vec body{-1, 1};
    const retinue::FollowerId id = squad.add(body);
    for (int tick = 0; tick < 480; ++tick) {
        const Vec leader{std::fmin(4 * dt * static_cast<float>(tick), 20.0F), 0};
        squad.set_position(id, body);
        squad.update(dt, leader, Vec{1, 0}, [](Vec, Vec, float) { return true; });
        body = {body.x + squad.velocity(id).x * dt, body.y + squad.velocity(id).y * dt};
    }
    return std::hypot(body.x - 20, body.y) < 3 ? 0 : 1;
}
