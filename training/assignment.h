// One setting as other trainers' command lines spell it.

#ifndef ZIMO_TRAINING_ASSIGNMENT_H_
#define ZIMO_TRAINING_ASSIGNMENT_H_

#include <string>
#include <string_view>

namespace zimo {

// Turns `ppo.entropy=0.01` into `ppo { entropy: 0.01 }`. A text value needs no
// quotes. Anything that is not of that form is given back as it is.
std::string AssignmentAsTextProto(std::string_view text);

}  // namespace zimo

#endif  // ZIMO_TRAINING_ASSIGNMENT_H_
