#include "variants.hpp"

namespace cases {

std::vector<Variant> variants() {
    return {{}, {.hand = Hand::mirrored, .degrees = 90, .hertz = 144}, {.degrees = 30, .nudge = {0.03F, -0.02F}}};
}

}  // namespace cases
