#include "status.hpp"

#include <concepts>
#include <iomanip>
#include <iostream>

namespace playground {
namespace {

template <std::invocable<std::size_t> PrintItem>
void print_list(const char* key, std::size_t count, PrintItem print_item) {
    std::cout << ", " << std::quoted(key) << ": [";
    for (std::size_t i = 0; i < count; ++i) {
        std::cout << (i > 0 ? ", " : "");
        print_item(i);
    }
    std::cout << "]";
}

void print_point(const char* key, Vec2 p) { std::cout << std::quoted(key) << ": [" << p.x << ", " << p.y << "]"; }

void print_party(const Party& party) {
    const sandbox::Scene& scene = party.scene;
    std::cout << R"({"name": )" << std::quoted(party.name) << R"(, "casts_per_update": )"
              << scene.squad.config().casts_per_update << R"(, "most_casts": )" << party.casts.most()
              << R"(, "microseconds": )" << party.microseconds.mean() << R"(, "gathered": )" << scene.squad.gathered();
    print_list("followers", scene.followers().size(), [&](std::size_t i) {
        const sandbox::Body& body = scene.world.bodies[i];
        std::cout << R"({"mode": )" << std::quoted(describe(scene.squad.state(scene.followers()[i]).mode))
                  << R"(, "held": )" << body.held << R"(, "fallen": )" << body.fallen << ", ";
        print_point("at", body.position);
        std::cout << "}";
    });
    std::cout << "}";
}

}  // namespace

void print_status(const Game& game, const std::vector<Pane>& panes) {
    const sandbox::Level& level = game.level();
    std::cout << std::boolalpha << R"({"time": )" << game.time() << R"(, "formation": )"
              << std::quoted(describe(game.formation())) << ", ";
    print_point("leader", game.leader().position);
    print_list("parties", game.parties.size(), [&](std::size_t i) { print_party(game.parties[i]); });
    print_list("panes", panes.size(), [&](std::size_t i) {
        std::cout << R"({"scale": )" << panes[i].scale << ", ";
        print_point("origin", panes[i].origin);
        std::cout << "}";
    });
    print_list("rows", static_cast<std::size_t>(level.height()), [&](std::size_t y) {
        std::cout << '"';
        for (int x = 0; x < level.width(); ++x) {
            std::cout << static_cast<char>(level.cell(x, static_cast<int>(y)));
        }
        std::cout << '"';
    });
    std::cout << "}\n" << std::flush;
}

}  // namespace playground
