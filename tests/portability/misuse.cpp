// Compiles as it stands. Each macro but CORE_APART switches on one mistake, whose error message run.sh reads.
#include <retinue/retinue.hpp>

#if defined(CORE_APART)
extern template struct retinue::SquadCore<float>;
#endif

#if defined(UNKNOWN_MEMBERS)
struct Vec {
    float east, north;
};
#elif defined(WHOLE_NUMBERS)
struct Vec {
    int x, y;
};
#else
struct Vec {
    float x, y;
};
#endif

#if defined(NO_RADIUS)
const auto can_walk = [](const Vec&, const Vec&) { return true; };
#elif defined(NO_ANSWER)
const auto can_walk = [](const Vec&, const Vec&, float) {};
#else
const auto can_walk = [](const Vec&, const Vec&, float) { return true; };
#endif

Vec first_velocity(Vec start, Vec leader) {
    retinue::Squad<Vec> squad(retinue::Config<float>{});
    const retinue::FollowerId id = squad.add(start);
    squad.update(0.1F, leader, Vec{1, 0}, can_walk);
    return squad.velocity(id);
}
