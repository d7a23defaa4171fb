#pragma once

#include <cstdint>
#include <vector>

// A closed queueing network played out event by event. It shares no code or type with the solver.
namespace stoker::test {

struct SimulatedQueue {
    double serviceSeconds = 0; ///< Constant, first come first served.
    bool onEveryNode = false;
};

struct SimulatedNetwork {
    int nodes = 1;
    int readersPerNode = 1;
    double waitSeconds = 0; ///< The mean of the time that a read spends in no queue.
    double waitSigma = 0;   ///< Of its log-normal.
    std::vector<SimulatedQueue> queues;
};

double simulatedReadsPerSecond(const SimulatedNetwork& network, std::uint32_t seed);

} // namespace stoker::test
