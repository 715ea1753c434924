// What the C test programs share.

#include <math.h>
#include <sparkloom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(bool holds, const char *claim, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s; the latest error is \"%s\"\n", file, line, claim, sparkloom_error());
    exit(1);
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define NEAR(found, expected) CHECK(fabs((double)(found) - (expected)) < 0.01)
#define REFUSED(call, status, words) \
    CHECK(!(call) && sparkloom_status() == SPARKLOOM_STATUS_##status && strstr(sparkloom_error(), words))
#define EFFECT(fields) "{ \"version\": 1, " fields " }"
#define EFFECT_2(fields) "{ \"version\": 2, " fields " }"
#define EMITTER(fields) "\"emitters\": [{ \"name\": \"dot\", \"tag\": \"lit\", " fields " }]"
#define ONE "\"emission\": { \"duration\": 0.1, \"bursts\": [{ \"count\": 1 }] }, "
