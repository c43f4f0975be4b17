¡Bienvenido a nuestra casa!
¿Conoces a mi hermana?
Tengo dos hermanos y una hermana.
Tu hermana es muy inteligente.
Mi hermana no está casada.
El niño está jugando con su perro.
Estamos esperando a mi hermana.
Mi hermana menor toca el piano.
Su casa está cerca de nuestra casa.
Mi tío vendió su coche viejo.
La casa es grande.
Mi casa es pequeña pero bonita.
El libro está en la mesa.
Limpiamos la casa el sábado.
Compraron una casa con jardín.
No hay nadie en la casa.
El coche está en el garaje.
Perdí la llave de la casa.
Hay un árbol detrás de la casa.
Mi padre está lavando el coche.
Salimos de la casa a las ocho.
Nuestra casa tiene una puerta roja.
El libro cuesta diez dólares.
Vamos a comprar un coche nuevo.
Quiero alquilar un coche.
Mi coche es muy viejo.
El coche necesita gasolina.
El libro tiene 200 páginas.
Mi hermana es abogada.
Abre el libro en la página diez.
¿Cómo se dice "perro" en español?
Me siento solo en esta casa.
El perro está en el jardín.
El perro come carne.
Tu perro es muy grande.
Nuestro perro no muerde.
Mi hermana tiene miedo de las arañas.
Camino con mi perro cada tarde.
El perro quiere salir.
Mi perro es mi mejor amigo.
Mi coche es rojo.
La casa es blanca.
El coche azul es de mi trabajo.
Estoy leyendo un buen libro.
Ella lee un libro cada semana.
Este libro es mejor que la película.
Escucho música en el coche.
La pelota está debajo del coche.
Me gustaría comprar este libro.
Me gustaría ver tu casa nueva.
¿Dónde está mi libro?
¿Dónde está tu hermana ahora?
¿Quién tiene las llaves del coche?
¿Quién vive en esa casa?
¿Qué está comiendo el perro?
Esta es mi casa.
Tengo un coche, pero prefiero caminar.
Él tiene una casa cerca del lago.
Tenía un perro cuando era niño.
Tuvimos un problema con el coche.
Él va a la escuela con su hermana.
Van a vender su casa.
No iré sin mi perro.
Creo que las llaves están en el coche.
Compré un libro para mi hija.
