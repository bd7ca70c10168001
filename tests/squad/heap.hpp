// Watches memory: the program's own heap, and an allocator that a test controls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <retinue/core/buffer.hpp>

namespace testing {

/// How many times `operator new` has been called in this program.
std::size_t heap_allocations();

/// An engine's allocator, which keeps accounts and can run dry. It does not use `operator new`.
struct Arena {
    std::size_t requests = 0;
    std::size_t bytes_held = 0;
    /// Requests are numbered from 0, and this one gets null.
    std::size_t failing_request = SIZE_MAX;
    /// What fresh blocks are filled with.
    std::uint8_t litter = 0xA5;

    retinue::Allocator allocator();
};

}  // namespace testing
