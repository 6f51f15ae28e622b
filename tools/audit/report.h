// An audit's results, for people.
#pragma once

#include <string>
#include <vector>

#include "tools/audit/trial.h"

namespace sightline::tools {

struct AuditReport {
  struct Method {
    std::string name;
    Trial trial;
  };

  /// A measure's name, and then its value under each method.
  std::vector<std::vector<std::string>> table() const;
  /// One sentence, about the first method.
  std::string conclusion() const;
  /// A page that loads nothing else.
  std::string html(const Level& level) const;

  std::string level_name;
  std::string conditions;
  /// It is a property of the level and the connection, so there is one for all methods.
  double floor = 0;
  /// The first is the one that is on trial.
  std::vector<Method> methods;
};

}  // namespace sightline::tools
