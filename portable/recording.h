// A Match as its level and its players' inputs. It lasts only as long as one check, so it has no version.
#pragma once

#include <vector>

#include "sightline/result.h"
#include "sightline/types.h"

namespace sightline::portable {

/// Plays the bundled level, furnished with every kind of fixture. Fails if the match leaves any of that unused.
Result<std::vector<std::uint8_t>> record_match();

/// Bakes the level, plays the inputs, and returns the match's hash.
Result<std::uint64_t> replay_match(Bytes recording);

}  // namespace sightline::portable
