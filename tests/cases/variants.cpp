#include "variants.hpp"

#include <numeric>

namespace cases {

std::vector<Variant> variants() {
    return {{},
            {.hand = Hand::mirrored, .degrees = 90, .hertz = 144},
            {.degrees = 30, .nudge = {0.03F, -0.02F}},
            {.degrees = 180, .nudge = {-0.0071F, 0.0162F}}};
}

std::vector<sandbox::Seed> seeds(sandbox::Seed count) {
    std::vector<sandbox::Seed> all(count);
    std::iota(all.begin(), all.end(), sandbox::Seed{0});
    return all;
}

}  // namespace cases
