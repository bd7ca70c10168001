// What the manual's snippets take for granted. They are compiled and never linked, so nothing here is defined.
#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <glm/vec3.hpp>
#include <retinue/retinue.hpp>
#include <vector>

namespace docs {

struct Body {
    glm::vec3 feet() const;
    glm::vec3 forward() const;
    void set_velocity(glm::vec3 velocity);
    void face(glm::vec3 direction);
    void warp(glm::vec3 feet);
    void start_link(glm::vec3 from, glm::vec3 to, retinue::LinkTag tag);

    retinue::FollowerId id;
};

struct Physics {
    struct Answer {
        retinue::CastId id;
        bool clear;
    };

    bool can_walk(glm::vec3 from, glm::vec3 to, float radius) const;
    void submit(const retinue::CastRequest<glm::vec3>& request);
    std::vector<Answer> take_answers();
};

struct Arena {
    void* allocate(std::size_t bytes, std::size_t alignment);
    void release(void* block, std::size_t bytes);
};

struct Game {
    Body& body_of(retinue::FollowerId id);

    retinue::Config<float> config;
    retinue::Squad<glm::vec3> squad;
    retinue::FollowerId pup;
    Body leader;
    std::vector<Body> bodies;
    Physics physics;
    Arena arena;
    float dt = 0;
};

}  // namespace docs
