// Any engine's vector gives the very same motion as a plain struct.
#include <catch2/catch_test_macros.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "look_alikes.hpp"
#include "scene.hpp"

#ifdef RETINUE_TEST_EIGEN
#include <Eigen/Core>
#endif
#ifdef RETINUE_TEST_BULLET
#include <LinearMath/btVector3.h>
#endif
#ifdef RETINUE_TEST_BOX2D
#include <box2d/b2_math.h>
#endif

namespace {

using portability::Plain2;
using portability::Plain3;

template <retinue::Vector V, retinue::Vector Plain>
void check_against_plain() {
    using S = retinue::ScalarOf<Plain>;
    STATIC_REQUIRE(std::same_as<retinue::ScalarOf<V>, S>);
    // The scene both makes and reads vectors through the traits, so it would not notice two swapped axes.
    if constexpr (retinue::VectorTraits<Plain>::dimensions == 2) {
        CHECK(retinue::to_point(V{S(1), S(2)}) == retinue::Point<S>{{1, 2}, 0});
    } else {
        CHECK(retinue::to_point(V{S(1), S(2), S(3)}, retinue::Axis::z) == retinue::Point<S>{{1, 2}, 3});
    }
    const portability::Outcome outcome = portability::play<V>();
    CHECK(outcome.eventful);
    CHECK(outcome.hash == portability::play<Plain>().hash);
}

}  // namespace

TEST_CASE("GLM's vectors move followers as a plain struct does", "[vectors]") {
    check_against_plain<glm::vec2, Plain2<float>>();
    check_against_plain<glm::vec3, Plain3<float>>();
    check_against_plain<glm::dvec3, Plain3<double>>();
}

TEST_CASE("Look-alikes of engines' vectors move followers as a plain struct does", "[vectors]") {
    check_against_plain<look_alike::Unreal, Plain3<double>>();
    check_against_plain<look_alike::Godot, Plain3<float>>();
    check_against_plain<look_alike::Jolt, Plain3<float>>();
    check_against_plain<look_alike::Raylib, Plain2<float>>();
}

TEST_CASE("A vector with its own traits moves followers as a plain struct does", "[vectors]") {
    check_against_plain<look_alike::Compass, Plain2<float>>();
}

#ifdef RETINUE_TEST_EIGEN
TEST_CASE("Eigen's vectors move followers as a plain struct does", "[vectors]") {
    check_against_plain<Eigen::Vector2f, Plain2<float>>();
    check_against_plain<Eigen::Vector3d, Plain3<double>>();
}
#endif

#ifdef RETINUE_TEST_BULLET
TEST_CASE("Bullet's vector moves followers as a plain struct does", "[vectors]") {
    check_against_plain<btVector3, Plain3<btScalar>>();
}
#endif

#ifdef RETINUE_TEST_BOX2D
TEST_CASE("Box2D's vector moves followers as a plain struct does", "[vectors]") {
    check_against_plain<b2Vec2, Plain2<float>>();
}
#endif
