// Elementary functions that give the same bits on every machine, which the C library's do not. They use only
// operations that IEEE 754 defines exactly, and are good to about 1e-14 for everyday arguments.
#pragma once

// The same bits as fmod, whose steps of one bit take many times as long.
double exact_fmod(double dividend, double divisor);

double exact_sin(double radians);
double exact_cos(double radians);
// The same two values, for little more than the time of one.
void exact_sin_cos(double radians, double *sine, double *cosine);
double exact_atan2(double y, double x);
double exact_pow(double base, double exponent);
