"""Between them these show every screen. Each takes a new cabinet and a spare folder, and yields a name at each stop."""

from tests.scenes.rare_sights import tour as players_rare_sights
from tests.scenes.tour import tour as players_tour
from tests.service.rare_sights import tour as service_rare_sights
from tests.service.tour import tour as service_tour

TOURS = (players_tour, players_rare_sights, service_tour, service_rare_sights)
