// The built page. Its tests are in one process, so that it is built and the browser started once.

import "./page/playing.js";
import "./page/studying.js";
import "./page/keeping.js";
import "./page/access.js";
