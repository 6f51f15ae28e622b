#include "cli/console.h"
#include "cli/setup.h"
#include "sightline/config.h"

namespace sightline::cli {

ExitStatus movement(const std::string& preset, const MovementOptions& options) {
  const Result<MovementSettings> settings = movement_settings(preset, options);
  if (!settings) return fail(kBadInput, settings.error());
  std::fputs(format_movement(*settings).c_str(), stdout);
  return kSuccess;
}

}  // namespace sightline::cli
