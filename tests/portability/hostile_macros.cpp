// A second translation unit, which includes the library after the macros that engines and platforms define.
// The standard headers come first, as they do in those engines: they would not survive `min` and `max` either.
#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

// Each expands to a stray character, so that any use at all is an error.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
// Windows
#define min(...) @
#define max(...) @
#define near @
#define far @
#define interface @
#define IN @
#define OUT @
#define ERROR @
// Unreal
#define check(...) @
#define verify(...) @
#define ensure(...) @
#define PI @
// Godot
#define likely(...) @
#define unlikely(...) @
// raylib
#define EPSILON @
// X11
#define None @
#define Status @
#define Success @
#define Bool @
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#include <retinue/adapters/tile_grid.hpp>
#include <retinue/conformance.hpp>
#include <retinue/debug_draw.hpp>
#include <retinue/retinue.hpp>

#include "scene.hpp"

#if !defined(min) || !defined(max) || !defined(near) || !defined(far) || !defined(check) || !defined(None)
#error "The library undefined one of its host's macros."
#endif

// Every member, so that warnings are seen in those that the scene does not call.
template class retinue::Squad<portability::Plain2<double>>;
template struct retinue::SquadCore<float>;

portability::Outcome portability::play_after_hostile_macros() { return play<Plain2<double>>(); }
