#include "tools/output_file.h"

#include <unistd.h>

namespace sightline::tools {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (!fs::exists(status) || fs::is_regular_file(status)) draft_ = path.string() + ".part" + std::to_string(getpid());
  stream_.open(draft_.empty() ? path_ : draft_, std::ios::binary);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

std::optional<Error> OutputFile::error() const {
  if (stream_) return std::nullopt;
  return Error{path_.string() + ": cannot be written (" + std::generic_category().message(errno) + ")"};
}

std::optional<Error> OutputFile::finish() {
  if (stream_) stream_.close();
  if (!stream_) return error();
  std::error_code error;
  if (!draft_.empty()) fs::rename(draft_, path_, error);
  return error ? std::optional(Error{path_.string() + ": cannot be written (" + error.message() + ")"}) : std::nullopt;
}

std::optional<Error> check_distinct(const std::string& output, const std::string& input) {
  std::error_code error;
  if (!fs::equivalent(output, input, error) && !fs::equivalent(output, input.substr(0, input.rfind(':')), error)) {
    return std::nullopt;
  }
  return Error{output + ": this is also the input; choose another name for the output"};
}

}  // namespace sightline::tools
