// One direction of a bad network, driven by a seed.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "sightline/types.h"

namespace sightline {

struct LinkConditions {
  /// There and back. Each way takes half.
  Seconds ping{0};
  /// Each packet's delay varies evenly by up to half of this, earlier or later.
  Seconds jitter{0};
  /// Chances from 0 to 1, for each packet by itself.
  double loss = 0;
  double duplication = 0;
  /// That a packet is held back for `reordering_delay`, so that later ones overtake it.
  double reordering = 0;
  Seconds reordering_delay{0.025};
  /// Longer datagrams are lost.
  std::size_t largest = 1500;
};

class SimulatedLink {
 public:
  struct Arrival {
    Seconds time{0};
    std::vector<std::uint8_t> bytes;
  };

  SimulatedLink(const LinkConditions& conditions, std::uint64_t seed) : conditions_(conditions), random_(seed) {}

  /// They may be changed at any time, and apply to what is sent from then on.
  LinkConditions& conditions() { return conditions_; }

  /// Returns false if it is lost.
  bool send(Bytes datagram, Seconds now);

  /// The next datagram to have arrived by `now`.
  std::optional<Arrival> receive(Seconds now);

 private:
  double chance() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  LinkConditions conditions_;
  std::mt19937_64 random_;
  /// The next to arrive is last.
  std::vector<Arrival> in_flight_;
};

}  // namespace sightline
