// What a server has seen a client do that an honest one does not. None of it gains the client anything, so acting on it
// is the game's choice. docs/cheats.md has the rules.
#pragma once

#include <string>

#include "sightline/types.h"

namespace sightline {

struct Suspicion {
  enum class Kind : std::uint8_t {
    /// Its commands stay far ahead of the clock. The evidence is how far, in seconds.
    kSpeeding,
    /// The evidence is packets of commands a second.
    kFlood,
    /// It keeps holding commands back and delivering them together. The evidence is the last wait, in seconds.
    kBurst,
    /// It stops making commands while its link works. The evidence is for how long, in seconds.
    kFreeze,
    /// It sends old commands as new, or changes one. The evidence is how many packets did.
    kReplay,
    /// Numbers or bytes that no client of ours writes. The evidence is how many packets had them.
    kInvalid,
  };
  static constexpr std::size_t kKinds = 6;

  /// In lower case, and one word.
  const char* name() const;
  /// One sentence in English, for people.
  std::string describe() const;

  Kind kind{};
  /// When the behaviour began.
  Tick since;
  double evidence = 0;
  /// The most that would not have been reported.
  double limit = 0;
};

}  // namespace sightline
