#include "common/script/model/instruction.h"

const char *operation_fault(Opcode op) {
    if (!opcode_is_scalar(op))
        return "the number is infinite, not a number, or too large for an int";
    return op >= OP_SHIFT_LEFT ? "a shift by a negative count" : "division by zero";
}
