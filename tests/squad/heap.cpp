#include "heap.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(bytes > 0 ? bytes : 1);
}

void* operator new(std::size_t bytes) {
    void* block = operator new(bytes, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { std::free(block); }

namespace testing {

std::size_t heap_allocations() { return allocations; }

retinue::Allocator Arena::allocator() {
    const auto allocate = [](void* context, std::size_t bytes) -> void* {
        Arena& arena = *static_cast<Arena*>(context);
        if (arena.requests++ == arena.failing_request) {
            return nullptr;
        }
        arena.bytes_held += bytes;
        return std::memset(std::malloc(bytes), arena.litter, bytes);
    };
    const auto release = [](void* context, void* block, std::size_t bytes) {
        static_cast<Arena*>(context)->bytes_held -= bytes;
        std::free(block);
    };
    return {allocate, release, this};
}

}  // namespace testing
