/** The story of the example deal. Nobody played it, so there are no notes and no finding. */

import { pageClaim, tellOpening, tellSealing } from "./telling.js";

const deal = pageClaim();
tellSealing(deal.server_seed_hash, deal.client_seed);
tellOpening(deal, deal.server_seed_hash);
