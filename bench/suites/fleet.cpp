// 1,000 squads of 4, each with its own leader, on one thread and on two.
#include <barrier>
#include <span>
#include <stdexcept>
#include <thread>
#include <vector>

#include "../harness/timing.hpp"
#include "../subjects/squad.hpp"

namespace bench {
namespace {

constexpr std::size_t squad_size = 4;

struct Band {
    const sandbox::Route* route;
    sandbox::World world;
    std::unique_ptr<Subject> squad;
};

/// One thread's share of the squads.
struct Job {
    void before(float time) const {
        for (Band& band : bands) {
            band.world.leader = band.route->at(time);
            band.squad->before(band.world);
        }
    }

    void update() {
        int used = 0;
        for (const Band& band : bands) {
            used += band.squad->timed();
        }
        casts = used;
    }

    void after() const {
        for (Band& band : bands) {
            band.squad->after(band.world);
            band.world.move_bodies(sandbox::tick);
        }
    }

    std::span<Band> bands;
    int casts = 0;
};

/// As a job system would: a tick lasts from when all threads may start until the last is done.
void run_jobs(std::vector<Job>& jobs, int ticks, Replay& replay) {
    std::barrier everyone(static_cast<std::ptrdiff_t>(jobs.size()));
    const auto work = [&](Job& job, Replay& into) {
        for (int count = 1; count <= ticks; ++count) {
            const float time = static_cast<float>(count) * sandbox::tick;
            job.before(time);
            everyone.arrive_and_wait();
            into.time(stage_at(time), [&] {
                job.update();
                everyone.arrive_and_wait();
                int casts = 0;
                for (const Job& each : jobs) {
                    casts += each.casts;
                }
                return casts;
            });
            job.after();
        }
    };
    std::vector<Replay> unused(jobs.size());
    std::vector<std::thread> threads;
    for (std::size_t i = 1; i < jobs.size(); ++i) {
        threads.emplace_back([&, i] { work(jobs[i], unused[i]); });
    }
    work(jobs.front(), replay);
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void run_fleet(benchmark::State& state, const Options& options, std::size_t squad_count, std::size_t thread_count) {
    const float seconds = options.depth == Depth::quick ? 2 : 8;
    const Arena arena;
    const sandbox::Level level = arena.build(options);
    std::vector<sandbox::Route> routes;
    for (sandbox::Seed seed = 1; seed <= squad_count; ++seed) {
        routes.push_back(arena.route(options, level, seed, seconds));
    }
    const auto run = [&](std::size_t threads, Replay& replay) {
        std::vector<Band> bands;
        for (const sandbox::Route& route : routes) {
            Band& band = bands.emplace_back(Band{&route, starting_world(level, route, squad_size), nullptr});
            band.squad = make_squad_2d(band.world, {}, caster_for(level));
            replay.bytes += band.squad->bytes();
        }
        std::vector<Job> jobs;
        jobs.reserve(threads);
        for (std::size_t i = 0; i < threads; ++i) {
            jobs.push_back({std::span(bands).subspan(i * squad_count / threads, squad_count / threads)});
        }
        run_jobs(jobs, static_cast<int>(seconds / sandbox::tick), replay);
        for (const Band& band : bands) {
            replay.sign(band.world);
        }
    };
    Replay alone;
    run(1, alone);
    measure(state, squad_count * squad_size, [&](Replay& replay) {
        run(thread_count, replay);
        if (replay.checksum != alone.checksum) {
            throw std::runtime_error("the squads did not end as they do on one thread");
        }
    });
}

const Suite fleet_suite([](const Options& options) {
    const std::size_t squad_count = options.depth == Depth::quick ? 50 : 1000;
    for (const std::size_t threads : {1U, 2U}) {
        add("threads/" + std::to_string(threads) + "/" + Arena{}.name(options) + "/" +
                std::to_string(squad_count * squad_size),
            5, [=](benchmark::State& state) { run_fleet(state, options, squad_count, threads); });
    }
});

}  // namespace
}  // namespace bench
