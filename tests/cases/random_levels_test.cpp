// Seeded properties: in any static level, whoever starts in the leader's sight arrives, and nobody falls.
#include <sandbox/generate.hpp>

#include "stage.hpp"

namespace cases {
namespace {

using sandbox::Cell;
using sandbox::Random;
using sandbox::Seed;

constexpr int side = 25;

/// A generated layout, or open ground that is crossed by thin walls.
Level random_level(Seed seed, Random& random) {
    const sandbox::Layout layout = sandbox::layouts.at(seed % sandbox::layouts.size());
    Level level = generate(layout, side, seed);
    for (int wall = 0; layout == sandbox::Layout::open && wall < 24; ++wall) {
        const bool along_x = random.chance(0.5F);
        const int x = random.below(side);
        const int y = random.below(side);
        for (int i = 1 + random.below(6); i >= 0; --i) {
            level.paint(along_x ? x + i : x, along_x ? y : y + i, along_x ? Cell::thin_along_x : Cell::thin_along_y);
        }
    }
    return level;
}

/// From 1 to 8 followers and a leader about to roam. Every other round of layouts is turned off the axes.
class Outing {
  public:
    explicit Outing(Seed seed, Cell obstacles = Cell::wall, const Config& config = {})
        : random(seed), stage(variant(seed), level(seed, obstacles), {}, config), seed_(seed) {
        stage.world.leader.position = random_spot(stage.world.level, random);
        stage.muster(1 + static_cast<std::size_t>(random.below(8)), seed);
    }

    void roam() {
        const sandbox::Roaming roaming{.seconds = 15, .speed = random.between(2, 6), .range = 20};
        stage.follow(sandbox::roam(stage.world.level, stage.world.leader.position, seed_, roaming));
    }

    /// Lets `mishap` befall a random follower about twice a second, for as long as the leader roams.
    void roam_with(const std::function<void(FollowerId)>& mishap) {
        stage.watch = [&] {
            if (random.chance(2 * stage.dt)) {
                mishap(random.one_of(stage.followers()));
            }
        };
        roam();
        stage.watch = {};
    }

    Random random;
    Stage stage;

  private:
    Variant variant(Seed seed) { return {.degrees = seed / 4 % 2 == 0 ? 0 : random.between(0, 360)}; }

    Level level(Seed seed, Cell obstacles) {
        Level made = random_level(seed, random);
        made.replace(Cell::wall, obstacles);
        return made;
    }

    Seed seed_;
};

}  // namespace

TEST_CASE("In random levels every follower that starts in the leader's sight arrives", "[arriving][property]") {
    const Seed seed = each_seed(48);
    CAPTURE(seed);
    Outing outing(seed);
    outing.roam();
    CHECK(outing.stage.stragglers_after(15) == nobody);
    CHECK(outing.stage.quality().most_casts <= 8);
}

/// Fills the squad, and has its leader roam for a while.
void lead_throng(Stage& stage, Seed seed) {
    Random random(seed);
    stage.world.leader.position = random_spot(stage.world.level, random);
    stage.muster(stage.squad.config().max_followers, seed);
    stage.follow(sandbox::roam(stage.world.level, stage.world.leader.position, seed, {.seconds = 8}));
}

TEST_CASE("In random levels that never change, no member of a crowd is reported blocked", "[arriving][property]") {
    const Seed seed = each_seed(10);
    CAPTURE(seed);
    Stage stage({}, generate(sandbox::Layout::pillars, 64, seed), {}, in_formation(Formation::cluster, 1000));
    lead_throng(stage, seed);
    CHECK(stage.heard(EventKind::blocked).empty());
}

TEST_CASE("A crowd that jostles its way through doors gathers and comes to rest", "[arriving][property]") {
    const Seed seed = each_seed(3);
    CAPTURE(seed);
    Stage stage({}, generate(sandbox::Layout::rooms, 64, seed), {}, in_formation(Formation::cluster, 1000));
    lead_throng(stage, seed);
    stage.rest(40);
    CHECK(stage.quality().fidget < 0.01F);
}

TEST_CASE("In random levels followers arrive after being held", "[arriving][property]") {
    const Seed seed = each_seed(24);
    CAPTURE(seed);
    Outing outing(seed);
    for (const FollowerId id : outing.stage.followers()) {
        outing.stage.hold(id, outing.random.between(0, 15));
    }
    outing.roam();
    CHECK(outing.stage.stragglers_after(25) == nobody);
}

TEST_CASE("In random levels followers arrive after being shoved about", "[arriving][property]") {
    const Seed seed = each_seed(32);
    CAPTURE(seed);
    Outing outing(seed);
    outing.roam_with([&](FollowerId id) { outing.stage.body(id).shove(outing.random.in_disc(3)); });
    CHECK(outing.stage.stragglers_after(25) == nobody);
}

TEST_CASE("In random levels full of pits nobody falls, in any formation", "[arriving][property]") {
    const Formation formation =
        GENERATE(Formation::cluster, Formation::file, Formation::column, Formation::line, Formation::wedge,
                 Formation::ring, Formation::companion, Formation::custom, Formation::none);
    const Seed seed = each_seed(8);
    CAPTURE(describe(formation), seed);
    Outing outing(seed, Cell::pit, in_formation(formation));
    if (formation == Formation::custom) {
        outing.stage.set_slot(-1, 2.5F);
    }
    outing.roam();
    CHECK(outing.stage.stragglers_after(15, Nearness::short_walk) == nobody);
    CHECK(outing.stage.quality().fell == 0);
}

TEST_CASE("In random levels nobody is lost or falls when casts are answered two ticks late", "[arriving][property]") {
    const Cell obstacles = GENERATE(Cell::wall, Cell::pit);
    const Seed seed = each_seed(16);
    CAPTURE(static_cast<char>(obstacles), seed);
    Outing outing(seed, obstacles);
    outing.stage.cast_delay = 2;
    outing.roam();
    CHECK(outing.stage.stragglers_after(15) == nobody);
    CHECK(outing.stage.quality().most_casts <= 8);
}

}  // namespace cases
