// Stand-ins with the members and constructors of engines' vectors, for engines that cannot be installed in CI.
#pragma once

#include <array>
#include <retinue/core/vector_traits.hpp>

namespace look_alike {

/// Unreal's FVector: doubles with capital names, left uninitialised by default.
struct Unreal {
    Unreal() = default;
    explicit Unreal(double all) : X(all), Y(all), Z(all) {}
    Unreal(double x, double y, double z) : X(x), Y(y), Z(z) {}

    double X, Y, Z;
};

/// Godot's Vector3: fields, constructors and indexing.
struct Godot {
    Godot() = default;
    Godot(float at_x, float at_y, float at_z) : x(at_x), y(at_y), z(at_z) {}
    float operator[](int axis) const { return std::array{x, y, z}[static_cast<unsigned>(axis)]; }

    float x = 0, y = 0, z = 0;
};

/// Jolt's Vec3: four aligned lanes behind getters.
class alignas(16) Jolt {
  public:
    Jolt() = default;
    Jolt(float x, float y, float z) : lanes_{x, y, z, z} {}
    float GetX() const { return lanes_[0]; }
    float GetY() const { return lanes_[1]; }
    float GetZ() const { return lanes_[2]; }

  private:
    std::array<float, 4> lanes_;
};

/// raylib's Vector2: a C struct with no operators.
struct Raylib {
    float x, y;
};

/// No spelling that the library knows, and no default constructor.
struct Compass {
    Compass(float to_east, float to_north) : east(to_east), north(to_north) {}

    float east, north;
};

}  // namespace look_alike

template <>
struct retinue::VectorTraits<look_alike::Compass> {
    using Scalar = float;
    static constexpr int dimensions = 2;
    static float x(const look_alike::Compass& v) { return v.east; }
    static float y(const look_alike::Compass& v) { return v.north; }
    static look_alike::Compass make(float x, float y) { return {x, y}; }
};
