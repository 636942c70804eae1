// Clocks a design that Verilator has compiled, and counts the bits that change in its flip-flops
// and memories. The design has a bus of 32-bit registers, and a `busy` output.
#include <bitset>
#include <cstdint>
#include <cstring>
#include <vector>

#include "Vtop.h"
#include "verilated_syms.h"

namespace {

struct bench {
    VerilatedContext context;
    Vtop top{&context};
};

// Only the design's state is public, so that is what its scopes list.
class state_watch {
  public:
    explicit state_watch(VerilatedContext &context) {
        for (const auto &scope : *context.scopeNameMap()) {
            if (scope.second->varsp() == nullptr) {
                continue;
            }
            for (const auto &variable : *scope.second->varsp()) {
                const auto *now = static_cast<const uint8_t *>(variable.second.datap());
                places.push_back({now, {now, now + variable.second.totalSize()}});
            }
        }
    }

    // Since the last call. Verilator keeps the spare bits of a word at 0.
    uint32_t toggles() {
        uint32_t count = 0;
        for (auto &place : places) {
            if (std::memcmp(place.now, place.before.data(), place.before.size()) == 0) {
                continue;
            }
            for (size_t i = 0; i < place.before.size(); i++) {
                count += std::bitset<8>(place.now[i] ^ place.before[i]).count();
                place.before[i] = place.now[i];
            }
        }
        return count;
    }

  private:
    struct watched {
        const uint8_t *now;
        std::vector<uint8_t> before;
    };
    std::vector<watched> places;
};

void tick(Vtop &top) {
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
}

} // namespace

extern "C" {

bench *bus_open() {
    return new bench;
}

void bus_close(bench *it) {
    Verilated::threadContextp(&it->context); // where the design's scopes look for their list
    delete it;
}

// One clock with these inputs. Returns data_out after it.
uint32_t bus_clock(bench *it, uint32_t reset, uint32_t write, uint32_t address, uint32_t data) {
    it->top.reset = reset;
    it->top.write = write;
    it->top.address = address;
    it->top.data_in = data;
    tick(it->top);
    it->top.reset = it->top.write = 0;
    return it->top.data_out;
}

// Returns the clocks until `busy` falls, or `limit`. If given, `toggles` gets a count for each.
uint32_t bus_wait(bench *it, uint32_t limit, uint32_t *toggles) {
    state_watch watch(it->context);
    uint32_t clocks = 0;
    for (; it->top.busy != 0 && clocks < limit; clocks++) {
        tick(it->top);
        if (toggles != nullptr) {
            toggles[clocks] = watch.toggles();
        }
    }
    return clocks;
}
}
