// Runs the sightline program as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "import/files.h"
#include "tests/support/common.h"
#include "tests/support/scratch.h"

namespace sightline {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// `cache` is the folder for bakes. By default none are kept.
inline Outcome run_program(const std::string& arguments, const std::string& cache = "") {
  const ScratchFolder folder;
  const std::string command = "SIGHTLINE_CACHE='" + cache + "' '" SIGHTLINE_PROGRAM "' " + arguments + " >'" +
                              folder.path("out") + "' 2>'" + folder.path("err") + "'";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, must(read_file(folder.path("out"))),
          must(read_file(folder.path("err")))};
}

}  // namespace sightline
