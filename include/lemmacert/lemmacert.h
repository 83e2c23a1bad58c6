#pragma once

// The whole library, but for the assertions of gtest.h.

#include "lemmacert/certify.h"
#include "lemmacert/claims.h"
#include "lemmacert/enclose.h"
#include "lemmacert/errors.h"
#include "lemmacert/results.h"
