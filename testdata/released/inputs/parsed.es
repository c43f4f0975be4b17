mi gato
un coche blanco tiene la mesa
mi coche pequeño ve mi libro nuevo
el libro
la casa blanca tiene mi coche pequeño
mi coche ve la hermana blanca
mi coche
una hermana pequeña mira mi hermana blanca
un libro blanco tiene una casa
mi coche
mi hermana necesita mi hermana pequeña
una mesa necesita un perro
mi casa blanca
mi gato nuevo quiere la mesa
mi mesa necesita mi libro
la mesa
un perro viejo quiere mi gato
un coche pequeño ve mi casa
la mesa nueva
el gato tiene la hermana pequeña
un perro ve mi mesa
el gato viejo
mi gato viejo ve un libro
un perro necesita la mesa
mi gato blanco
el perro necesita mi perro
una hermana nueva ve mi hermana
mi coche viejo
el coche ve el gato
un libro ve el libro pequeño
la casa
mi mesa tiene el libro nuevo
la casa ve una hermana vieja
mi libro blanco
el perro nuevo mira mi mesa
mi libro pequeño necesita una casa blanca
el gato
el gato quiere mi libro
un perro nuevo necesita mi casa
la mesa
un perro nuevo necesita el libro
mi gato pequeño quiere un libro
el perro
la hermana necesita la mesa
el coche ve la hermana nueva
