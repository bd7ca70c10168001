// What a benchmark times.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <retinue/core/buffer.hpp>
#include <sandbox/world.hpp>

namespace bench {

/// Something that steers a world's bodies. Each tick is `before`, `timed` and `after`, and then the bodies move.
class Subject {
  public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    virtual void before(const sandbox::World& world) = 0;
    /// Returns how many casts it made.
    virtual int timed() = 0;
    /// Sets each body's `wanted`.
    virtual void after(sandbox::World& world) = 0;

    std::size_t bytes() const { return bytes_; }

  protected:
    void count_bytes(std::size_t bytes) { bytes_ += bytes; }

    /// An allocator whose blocks count towards `bytes`.
    retinue::Allocator counting_allocator() {
        retinue::Allocator allocator;
        allocator.context = this;
        allocator.allocate = [](void* self, std::size_t bytes) {
            static_cast<Subject*>(self)->count_bytes(bytes);
            return retinue::Allocator{}.allocate(nullptr, bytes);
        };
        return allocator;
    }

  private:
    std::size_t bytes_ = 0;
};

/// Makes a subject for the bodies of a world that outlives it.
using Maker = std::function<std::unique_ptr<Subject>(const sandbox::World&)>;

}  // namespace bench
