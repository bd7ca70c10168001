// Fixed-size storage from the engine's allocator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>

#include "compiler.hpp"

namespace retinue {

/// Where memory comes from. It is asked only by constructors, and by assignment between different capacities.
/// Blocks need the alignment of `std::max_align_t`; `allocate` may return null.
struct Allocator {
    void* (*allocate)(void* context, std::size_t bytes) = [](void*, std::size_t bytes) {
        return ::operator new(bytes, std::nothrow);
    };
    void (*release)(void* context, void* block, std::size_t bytes) = [](void*, void* block, std::size_t) {
        ::operator delete(block);
    };
    void* context = nullptr;
};

namespace detail {

/// One owned block. It is empty if the allocator failed. Assigning between equal sizes only copies.
class Block {
  public:
    Block(std::size_t bytes, const Allocator& allocator) : allocator_(allocator) { acquire(bytes); }
    Block(const Block& other) : allocator_(other.allocator_) { *this = other; }
    Block(Block&& other) noexcept : allocator_(other.allocator_) { take(other); }
    ~Block() { give_back(); }

    RETINUE_SHARED Block& operator=(const Block& other) {
        if (this == &other) {
            return *this;
        }
        if (bytes_ != other.bytes_) {
            give_back();
            acquire(other.bytes_);
        }
        // In pieces, because glibc copies more than this at once with an instruction that some AMD processors run
        // several times slower at certain distances between the blocks.
        constexpr std::size_t piece = 2048;
        for (std::size_t done = 0; done < bytes_ && other.data_ != nullptr; done += piece) {
            std::memmove(static_cast<std::byte*>(data_) + done, static_cast<const std::byte*>(other.data_) + done,
                         bytes_ - done < piece ? bytes_ - done : piece);
        }
        wanted_ = other.wanted_;
        return *this;
    }

    Block& operator=(Block&& other) noexcept {
        if (this != &other) {
            give_back();
            allocator_ = other.allocator_;
            take(other);
        }
        return *this;
    }

    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    /// False if the allocator failed, or the block was moved away.
    [[nodiscard]] bool whole() const { return bytes_ == wanted_; }

  private:
    RETINUE_RARE void acquire(std::size_t bytes) {
        data_ = bytes == 0 ? nullptr : allocator_.allocate(allocator_.context, bytes);
        wanted_ = static_cast<std::uint32_t>(bytes);
        bytes_ = data_ == nullptr ? 0 : wanted_;
    }

    RETINUE_RARE void give_back() {
        if (data_ != nullptr) {
            allocator_.release(allocator_.context, data_, bytes_);
        }
    }

    void take(Block& other) {
        data_ = other.data_;
        bytes_ = other.bytes_;
        wanted_ = other.wanted_;
        other.data_ = nullptr;
        other.bytes_ = 0;
    }

    void* data_ = nullptr;
    /// The limits on capacities keep every block far below 4 GB.
    std::uint32_t bytes_ = 0;
    std::uint32_t wanted_ = 0;
    Allocator allocator_;
};

template <class T>
concept PlainData = std::is_trivially_copyable_v<T> && std::is_trivially_destructible_v<T>;

/// An array of plain data whose size is fixed at construction.
template <PlainData T>
class Buffer {
  public:
    RETINUE_RARE Buffer(std::size_t count, const Allocator& allocator) : block_(count * sizeof(T), allocator) {
        reset();
    }

    /// Gives every element its default value.
    void reset() {
        for (std::size_t i = 0; i < size(); ++i) {
            ::new (static_cast<void*>(&(*this)[i])) T();
        }
    }

    T& operator[](std::size_t i) { return static_cast<T*>(block_.data())[i]; }
    const T& operator[](std::size_t i) const { return static_cast<const T*>(block_.data())[i]; }
    [[nodiscard]] std::size_t size() const { return block_.bytes() / sizeof(T); }
    [[nodiscard]] bool whole() const { return block_.whole(); }

  private:
    Block block_;
};

}  // namespace detail
}  // namespace retinue
