// Hints to the optimiser. None changes a result.
#pragma once

// NOLINTBEGIN(cppcoreguidelines-macro-usage): attributes have no other portable spelling.
#if defined(__GNUC__) || defined(__clang__)
/// Marks work that is rare, which keeps it out of the hot loops and makes it quicker to compile.
#define RETINUE_RARE [[gnu::cold, gnu::noinline]]
/// Marks a function that is called from many places, where copies would cost more in compile time than they save.
#define RETINUE_SHARED [[gnu::noinline]]
/// Marks a small function that -O2 would otherwise leave as a call in a hot loop.
#define RETINUE_INLINE [[gnu::always_inline]] inline
/// Promises that nothing else in a function refers to what a parameter does.
#define RETINUE_RESTRICT __restrict
/// Says that a condition nearly always holds.
#define RETINUE_USUALLY(condition) __builtin_expect(condition, true)
/// Starts loading what is at an address.
#define RETINUE_PREFETCH(address) __builtin_prefetch(address)
/// Comes before a loop over lanes, which -O3 would otherwise unroll before it can be vectorised.
#define RETINUE_VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define RETINUE_USUALLY(condition) (condition)
#define RETINUE_VECTOR_LOOP
#define RETINUE_PREFETCH(address) static_cast<void>(address)
#define RETINUE_RESTRICT
#define RETINUE_RARE
#define RETINUE_SHARED
#define RETINUE_INLINE inline
#endif
// NOLINTEND(cppcoreguidelines-macro-usage)
