#include "tests/core/model/event_simulation.h"

#include <queue>

#include <algorithm>
#include <cmath>
#include <random>

namespace stoker::test {
namespace {

struct Arrival {
    double at = 0;
    int node = 0;
    std::size_t queue = 0;
    friend bool operator>(const Arrival& a, const Arrival& b) { return a.at > b.at; }
};

} // namespace

double simulatedReadsPerSecond(const SimulatedNetwork& network, std::uint32_t seed) {
    std::mt19937 engine(seed);
    std::lognormal_distribution<double> wait(
        std::log(network.waitSeconds) - network.waitSigma * network.waitSigma / 2, network.waitSigma);
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    const int readers = network.nodes * network.readersPerNode;
    for (int reader = 0; reader < readers; ++reader) {
        arrivals.push({wait(engine), reader % network.nodes});
    }
    std::vector<std::vector<double>> freeAt(network.queues.size(), std::vector<double>(network.nodes));
    const int warmUp = 5 * readers + 200;
    const int measured = 20 * readers + 4000;
    double started = 0;
    for (int done = 0;;) {
        Arrival next = arrivals.top();
        arrivals.pop();
        if (next.queue < network.queues.size()) {
            const SimulatedQueue& queue = network.queues[next.queue];
            double& free = freeAt[next.queue][queue.onEveryNode ? next.node : 0];
            free = std::max(free, next.at) + queue.serviceSeconds;
            arrivals.push({free, next.node, next.queue + 1});
            continue;
        }
        if (++done == warmUp) {
            started = next.at;
        } else if (done == warmUp + measured) {
            return measured / (next.at - started);
        }
        arrivals.push({next.at + wait(engine), next.node});
    }
}

} // namespace stoker::test
