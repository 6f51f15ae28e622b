// A file that replaces its predecessor only once it is whole.
#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

#include "sightline/result.h"

namespace sightline::tools {

class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  /// Removes what was written, unless it was finished.
  ~OutputFile();

  std::ostream& stream() { return stream_; }
  /// Why it could not be opened or written, if so.
  std::optional<Error> error() const;
  std::optional<Error> finish();

 private:
  std::filesystem::path path_;
  /// Empty when writing straight to a pipe, a device or a link, which must not be replaced.
  std::filesystem::path draft_;
  std::ofstream stream_;
};

/// An error if writing to `output` would destroy `input`, which may be a file or `archive:name`.
std::optional<Error> check_distinct(const std::string& output, const std::string& input);

}  // namespace sightline::tools
